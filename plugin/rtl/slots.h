// The spill slots of an allocated function.  While a pass holds this table, the
// checker follows each slot as if it were a register.

#ifndef SNUG_PLUGIN_RTL_SLOTS_H
#define SNUG_PLUGIN_RTL_SLOTS_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

class slot_table
{
public:
  // Slots differ in their offset or their mode, so two may share bytes.
  struct overlap
  {
    int slot;
    bool is_covered;
  };

  slot_table ();

  // False if some access does not say which bytes it means.
  bool is_complete () const { return m_is_complete; }
  int size () const { return m_modes.size (); }
  // -1 if X is no slot.
  int index_of (const_rtx x) const;
  // The other slots that a store to SLOT changes.
  const std::vector<overlap> &overlaps (int slot) const
  {
    return m_overlaps[slot];
  }

  // The slots that PATTERN reads, and those that it stores to.
  std::vector<int> loads_of (const_rtx pattern) const;
  std::vector<int> stores_of (const_rtx pattern) const;

  // The registers from this one on stand for the slots.
  unsigned int first_regno () const { return m_first_regno; }
  // PATTERN, which is or was that of INSN, with those registers.
  rtx with_registers (const rtx_insn *insn, rtx pattern) const;

private:
  rtx register_for (int slot) const;

  std::map<std::pair<int64_t, machine_mode>, int> m_indexes;
  std::vector<machine_mode> m_modes;
  std::vector<std::vector<overlap>> m_overlaps;
  unsigned int m_first_regno = max_reg_num ();
  bool m_is_complete = true;
};

// PATTERN with registers for slots, if a table is held.
rtx with_slots_named (const rtx_insn *insn, rtx pattern);
// Does REGNO stand for a slot?
bool names_slot (unsigned int regno);

// Can INSN return a second time, with other values in the slots?
bool returns_twice (const rtx_insn *insn);

} // namespace snug::rtl

#endif
