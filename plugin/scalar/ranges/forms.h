// The alternatives of an instruction's pattern that LRA is likely to choose,
// and the reloads that they will need.  A mistake here costs speed only, since
// LRA mends whatever does not fit.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_FORMS_H
#define SNUG_PLUGIN_SCALAR_RANGES_FORMS_H

#include "plugin/rtl/constraints.h"
#include "plugin/scalar/ranges/bank.h"

namespace snug::ranges
{

// An operand, or an address, that will go through a general register.
struct reload
{
  register_set allowed;
  machine_mode mode;
  bool is_result;
};

struct form : rtl::alternative
{
  std::vector<reload> reloads = {};
  // The instructions that LRA would add.
  int additions = 0;
};

// Those of the extracted instruction's ALTERNATIVES with the fewest additions,
// if all members are in registers.  SLOT is an operand that stands for a
// member's slot.
std::vector<form> best_forms (const std::vector<rtl::alternative> &alternatives,
                              const bank &general, rtx memory = nullptr);

} // namespace snug::ranges

#endif
