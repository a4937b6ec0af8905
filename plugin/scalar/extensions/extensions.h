// Removes extensions of values that are extended already, or can be at no cost.

#ifndef SNUG_PLUGIN_SCALAR_EXTENSIONS_EXTENSIONS_H
#define SNUG_PLUGIN_SCALAR_EXTENSIONS_EXTENSIONS_H

namespace snug::extensions
{

void run ();

} // namespace snug::extensions

#endif
