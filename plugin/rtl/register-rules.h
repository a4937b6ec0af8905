// The rules for hard registers that constraints leave out.  IRA, regrename,
// regcprop and auto-inc-dec enforce some, and LRA does not check them again.
// The ISAs reserve further overlaps, which stock GCC avoids by luck.  Every
// allocator of snug's asks here, and so does the checker.  docs/hazards.md
// gives each rule's source.

#ifndef SNUG_PLUGIN_RTL_REGISTER_RULES_H
#define SNUG_PLUGIN_RTL_REGISTER_RULES_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// Why two registers of an instruction must differ.
enum class rule
{
  auto_increment,
  output_address,
  outputs,
  named_clobber,
  reserved_source,
  masked_result,
  element_width
};

// The REGs or SUBREGs at two places of a pattern may share no hard register.
struct separation
{
  rtx *first, *second;
  rule why;
};

std::vector<separation> separations_in (rtx_insn *insn);

// A bit for each rule that PATTERN, which is or was that of INSN, breaks.
// ASSIGNMENT is null, or gives the hard registers of pseudos as reg_renumber
// does.
unsigned int broken_rules (rtx_insn *insn, rtx pattern,
                           const short *assignment = nullptr);

// Is INSN an asm whose output LRA may give the register into which it reloads
// the address of another output?  Only IRA keeps those apart without "&".
bool reload_may_break_rules (rtx_insn *insn);

// Says what is wrong with an instruction that breaks the first of RULES.
const char *describe_rules (unsigned int rules);

// Can a value of MODE be put in the hard registers from REGNO on?
bool can_hold (unsigned int regno, machine_mode mode);

// Does REGNO, if it was written in mode FROM, hold what a subreg of mode TO
// means?
bool can_change_mode (unsigned int regno, machine_mode from, machine_mode to);

// After LRA: can a value move from register FROM to TO, as far as the target's
// prologue and encodings are concerned?
bool can_rename (unsigned int from, unsigned int to);

// After LRA: can INSN be given REGNO as a further input?  Not if it may destroy
// that first.
bool can_read (rtx_insn *insn, unsigned int regno);

} // namespace snug::rtl

#endif
