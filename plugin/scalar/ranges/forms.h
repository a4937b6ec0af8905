// The alternatives of an instruction's pattern that LRA is likely to choose,
// and the reloads that they will need.  A mistake here costs speed only, since
// LRA mends whatever does not fit.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_FORMS_H
#define SNUG_PLUGIN_SCALAR_RANGES_FORMS_H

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

struct form
{
  // A rule for each operand.  Two of the operands may have been swapped.
  const operand_alternative *rules;
  std::vector<rtx> operands;
  std::vector<reload> reloads;
  // The instructions that LRA would add.
  int additions = 0;
};

// Those with the fewest additions, for the extracted INSN, if all members are
// in registers.  HOME is an operand that stands for a member's slot.
std::vector<form> best_forms (rtx_insn *insn, const bank &general,
                              rtx home = nullptr);

} // namespace snug::ranges

#endif
