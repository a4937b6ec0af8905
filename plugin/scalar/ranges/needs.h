// What an instruction asks of the general registers.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_NEEDS_H
#define SNUG_PLUGIN_SCALAR_RANGES_NEEDS_H

#include "plugin/scalar/ranges/forms.h"

namespace snug::ranges
{

struct needs
{
  solver::instruction members;
  std::vector<reload> reloads;
};

needs needs_of (rtx_insn *insn, const bank &general);

} // namespace snug::ranges

#endif
