// The current function, in the terms of sched/ranges/.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_READER_H
#define SNUG_PLUGIN_SCALAR_RANGES_READER_H

#include "plugin/scalar/ranges/bank.h"

namespace snug::ranges
{

// Its lists match those of CODE.  CODE has further values, which stand for the
// registers that LRA will need.
struct function_model
{
  explicit function_model (const bank &general);

  solver::program code;
  std::vector<basic_block> blocks;
  std::vector<edge> edges;
  rtl::insn_list insns;
};

// Do moves for E fit at the start of its destination, or the end of its source?
bool fits_in_destination (edge e);
bool fits_in_source (edge e);

// From 1 to solver::max_frequency.
int64_t weight_of (profile_count count);

} // namespace snug::ranges

#endif
