// What one of the judge's alternatives expects to gain in the current function.

#ifndef SNUG_PLUGIN_PROMISE_H
#define SNUG_PLUGIN_PROMISE_H

namespace snug
{

// False and true convert to the first two.
enum class promise
{
  none,
  some,
  // Enough for the function's first trial, though its pressure seemed low.
  much
};

} // namespace snug

#endif
