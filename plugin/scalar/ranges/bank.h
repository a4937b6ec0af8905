// The general registers, and the pseudos that snug allocates to them afresh.
// The other pseudos keep what IRA gave them.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_BANK_H
#define SNUG_PLUGIN_SCALAR_RANGES_BANK_H

#include "plugin/rtl/operands.h"
#include "sched/ranges/program.h"

namespace snug::ranges
{

namespace solver = sched::ranges;
using solver::none;
using solver::register_set;

// How a value gets back into a register.
enum class source
{
  // From a slot, which it is first stored to.
  slot,
  // By rematerializing its one definition, which sets it to a constant.
  constant,
  // From the original pseudo, for which LRA has an equivalent.
  equivalent
};

struct member
{
  rtx reg;
  source from = source::slot;
  // Its only definition, or null.
  rtx_insn *definition = nullptr;
  int load_cost = solver::load_cost;
};

// Needs up-to-date dataflow, and IRA's results.
class bank
{
public:
  bank ();

  // The index in MEMBERS, or none.
  int value_of (unsigned int regno) const
  {
    return regno < m_values.size () ? m_values[regno] : none;
  }
  int value_in (rtx x) const
  {
    x = rtl::strip_subreg (x);
    return REG_P (x) ? value_of (REGNO (x)) : none;
  }
  register_set subset (const_hard_reg_set set) const;
  register_set covered (unsigned int regno, machine_mode mode) const;
  register_set of_class (reg_class wanted) const { return m_classes[wanted]; }
  // What a hard register, or a pseudo that is no member, occupies.
  register_set held_by (unsigned int regno) const
  {
    return regno < m_held.size () ? m_held[regno] : 0;
  }

  // The hard register for each bit of a register_set.
  std::vector<unsigned int> registers;
  std::vector<member> members;

private:
  std::vector<int> m_values;
  std::vector<register_set> m_held;
  std::array<register_set, N_REG_CLASSES> m_classes{};
};

} // namespace snug::ranges

#endif
