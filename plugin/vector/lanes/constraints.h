// Turns an insn's constraints into demands on registers of the bank.

#ifndef SNUG_PLUGIN_VECTOR_LANES_CONSTRAINTS_H
#define SNUG_PLUGIN_VECTOR_LANES_CONSTRAINTS_H

#include "plugin/rtl/constraints.h"
#include "plugin/vector/lanes/references.h"

namespace snug::lanes
{

// One way to run a destructive insn: its output overwrites this input.
struct tie
{
  int input;       // An index into the insn's references.
  int commutative; // The operand to swap with the next, or -1.
};

struct demands
{
  // For each reference, the registers that it can start at.
  std::vector<register_set> starts;
  // The reference that is tied or written early, or -1.
  int special_output = -1;
  bool is_early_clobber = false;
  std::vector<tie> ties;
  // The scalar operands for which IRA will need the bank, and from which part.
  std::vector<rtx> foreign_operands;
  register_set foreign_class = ~0U;
};

// The registers of the bank that are in CL.
register_set class_members (reg_class cl);

// The registers that a value of MODE can start at.
register_set starts_for (machine_mode mode);
// Those of them that FORM allows in SLOT.
register_set starts_in (const rtl::alternative &form, int slot,
                        machine_mode mode);

// Chooses among the alternatives of INSN, whose references are REFERENCES.
// Returns nothing if the insn is better left to IRA.
std::optional<demands> read_demands (rtx_insn *insn,
                                     const std::vector<reference> &references);

// For an insn whose vectors all have hard registers: how many moves does it
// print itself?  Returns nothing if the registers fit no alternative.  (Before
// IRA, constrain_operands accepts any register.)
std::optional<int> hidden_moves (rtx_insn *insn);

// For such an insn: does it write an output early, over one of its inputs?
bool clobbers_input (rtx_insn *insn);

} // namespace snug::lanes

#endif
