// This file runs inside compilers that snug was not built for, where most of
// GCC's symbols are null or mean something else.  It must call none of them but
// the version check.

#include "plugin/driver/host-check.h"

#include "plugin-version.h"

namespace snug
{
namespace
{

// The value of --KEY= on GCC's configure line, or "".
std::string
configured (const plugin_gcc_version &version, const std::string &key)
{
  std::string line = version.configuration_arguments;
  size_t start = line.rfind (" --" + key + "=");
  if (start == std::string::npos)
    return "";
  start = line.find ('=', start) + 1;
  char stop = line[start] == '\'' ? line[start++] : ' ';
  return line.substr (start, line.find (stop, start) - start);
}

std::string
name_of (const plugin_gcc_version &version)
{
  std::string target = configured (version, "target");
  if (target.empty ())
    target = configured (version, "build");
  std::string package = configured (version, "with-pkgversion");
  return std::string ("GCC ") + version.basever + " ("
         + (package.empty () ? version.datestamp : package) + ") for "
         + (target.empty () ? "its own host" : target);
}

} // namespace

std::string
describe_mismatch (plugin_gcc_version *running)
{
  if (plugin_default_version_check (running, &gcc_version))
    return "";
  std::string ours = name_of (gcc_version), theirs = name_of (*running);
  return "built for " + ours + ", but loaded into "
         + (ours == theirs ? "another build of " : "") + theirs
         + "; rebuild snug for this compiler";
}

} // namespace snug
