// The one reader of constraints: what the alternatives of a pattern allow.
// register-rules.h has the rules that constraints leave out.

#ifndef SNUG_PLUGIN_RTL_CONSTRAINTS_H
#define SNUG_PLUGIN_RTL_CONSTRAINTS_H

#include "plugin/rtl/function-state.h"
#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// One alternative of the extracted instruction, with its commutative operands
// in one order.  A slot is the place of an operand in that order.
struct alternative
{
  int number;
  // The first of two operands that have changed places, or -1.
  int swapped;
  // One for each slot.
  const operand_alternative *rules;

  int operand_in (int slot) const
  {
    return swapped >= 0 && IN_RANGE (slot, swapped, swapped + 1)
               ? 2 * swapped + 1 - slot
               : slot;
  }
  rtx operand (int slot) const { return recog_data.operand[operand_in (slot)]; }
  // The registers that SLOT, or the slot that it must match, can be in.
  reg_class class_of (int slot) const;
  // Can SLOT be the hard register REGNO in MODE?
  bool allows (int slot, unsigned int regno, machine_mode mode) const;
  // Can it be the constant or memory X, as that is?
  bool accepts (int slot, rtx x) const;
};

// The alternatives of INSN, which must be extracted, that are in MASK.  Those
// with swapped operands come last.
std::vector<alternative> alternatives_of (rtx_insn *insn,
                                          alternative_mask mask);

// Extracts INSN, which has its hard registers, and gives its alternative.
alternative matched_alternative (rtx_insn *insn);

// The first of the extracted instruction's commutative operands, or -1.
int commutative_operand ();

// IRA puts pseudos in the place of scratches, which patterns accept only from
// LRA.  Between the two, recognize instructions while the result lives.
inline scoped_value<decltype (lra_in_progress)>
accept_former_scratches ()
{
  return { lra_in_progress, is_between_ira_and_lra };
}

// Does INSN match a pattern that the later passes can handle?
bool is_valid (rtx_insn *insn);

// Does a preferred alternative take the operands of INSN with no reload?
bool fits_constraints (rtx_insn *insn);

// Will LRA put one of the constants of INSN in memory?
bool needs_literal_pool (rtx_insn *insn);

// If every form of INSN writes its result over an operand, returns the
// registers that can be that operand.  Otherwise returns nothing.
std::vector<unsigned> overwritten_registers (rtx_insn *insn);

} // namespace snug::rtl

#endif
