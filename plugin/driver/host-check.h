// Is the running compiler the one that snug was built for?

#ifndef SNUG_PLUGIN_DRIVER_HOST_CHECK_H
#define SNUG_PLUGIN_DRIVER_HOST_CHECK_H

#include "plugin/compat.h"

namespace snug
{

// Returns a sentence that names both compilers, or "" if they are the same.
std::string describe_mismatch (plugin_gcc_version *running);

} // namespace snug

#endif
