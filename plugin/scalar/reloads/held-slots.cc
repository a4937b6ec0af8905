#include "plugin/scalar/reloads/held-slots.h"

#include "plugin/rtl/effects.h"

namespace snug::reloads
{
namespace
{

// Slots, each with a register that has the same value.
using holdings = std::set<std::pair<int, unsigned int>>;

bool
is_general (unsigned int regno)
{
  return TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno);
}

// After a narrow load, code may rely on the rest of the word.  An x87 register
// has more precision than its slot.
bool
can_hold (const_rtx x)
{
  return REG_P (x) && REG_NREGS (x) == 1 && !fixed_regs[REGNO (x)]
         && !global_regs[REGNO (x)] && !rtl::fills_word (GET_MODE (x))
         && !rtl::is_stack_register (REGNO (x));
}

template <typename Test>
void
forget (holdings &held, const Test &is_lost)
{
  for (auto next = held.begin (); next != held.end ();)
    next = is_lost (next->first, next->second) ? held.erase (next)
                                               : std::next (next);
}

void
pass (holdings &held, rtx_insn *insn, const rtl::slot_table &slots)
{
  // GCC may yet put code before a call that clears parts of vector registers.
  if (rtl::is_barrier (insn))
    forget (held,
            [&] (int, unsigned int regno)
              {
                return !is_general (regno) || !CALL_P (insn)
                       || rtl::returns_twice (insn);
              });
  HARD_REG_SET written = {};
  if (CALL_P (insn))
    written = insn_callee_abi (insn).full_and_partial_reg_clobbers ();
  df_ref def;
  FOR_EACH_INSN_DEF (def, insn)
    SET_HARD_REG_BIT (written, DF_REF_REGNO (def));
  std::set<int> stored;
  for (int slot : slots.stores_of (PATTERN (insn)))
    {
      stored.insert (slot);
      for (const rtl::slot_table::overlap &other : slots.overlaps (slot))
        stored.insert (other.slot);
    }
  forget (
      held, [&] (int slot, unsigned int regno)
        { return TEST_HARD_REG_BIT (written, regno) || stored.count (slot); });

  if (rtx set = PATTERN (insn); GET_CODE (set) == SET)
    for (int i : { 0, 1 })
      if (int slot = slots.index_of (XEXP (set, i));
          slot >= 0 && can_hold (XEXP (set, 1 - i)))
        held.emplace (slot, REGNO (XEXP (set, 1 - i)));
}

// Returns whether that changes what is known at the end of E.
bool
pass_on (const holdings &held, edge e, std::optional<holdings> &so_far)
{
  size_t before = so_far ? so_far->size () : SIZE_MAX;
  if (!so_far)
    so_far = held;
  forget (
      *so_far, [&] (int slot, unsigned int regno)
        { return (e->flags & EDGE_COMPLEX) || !held.count ({ slot, regno }); });
  return so_far->size () != before;
}

void
add_reads (std::vector<held_read> &reads, rtx_insn *insn, const holdings &held,
           const rtl::slot_table &slots)
{
  rtx set = DEBUG_INSN_P (insn) ? nullptr : single_set (insn);
  if (!set && !DEBUG_BIND_INSN_P (insn))
    return;
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (part, array, set ? SET_SRC (set) : PATTERN (insn),
                       NONCONST)
    if (int slot = *part ? slots.index_of (*part) : -1; slot >= 0)
      {
        std::optional<unsigned int> best;
        // A move from one kind of register to another is no quicker than a
        // load.
        bool is_load = set && SET_SRC (set) == *part && REG_P (SET_DEST (set));
        for (auto next = held.lower_bound ({ slot, 0 });
             next != held.end () && next->first == slot; ++next)
          if (!is_load ? !best
                       : next->second == REGNO (SET_DEST (set))
                             || (!best
                                 && is_general (next->second)
                                        == is_general (REGNO (SET_DEST (set)))))
            best = next->second;
        if (best)
          reads.push_back ({ insn, *part, *best });
      }
}

} // namespace

std::vector<held_read>
find_held_reads (const rtl::slot_table &slots)
{
  std::vector<basic_block> order = rtl::blocks_in_order ();
  std::vector<std::optional<holdings>> on_entry (
      last_basic_block_for_fn (cfun));
  on_entry[order[0]->index].emplace ();
  for (rtl::block_worklist work (DF_FORWARD); basic_block bb = work.next ();)
    {
      holdings held = *on_entry[bb->index];
      for (rtx_insn *insn : rtl::insns_of (bb))
        pass (held, insn, slots);
      for (edge e : bb->succs)
        if (pass_on (held, e, on_entry[e->dest->index]))
          work.add (e->dest);
    }

  std::vector<held_read> reads;
  for (basic_block bb : order)
    {
      holdings &held = *on_entry[bb->index];
      rtx_insn *insn;
      FOR_BB_INSNS (bb, insn)
        {
          if (INSN_P (insn) && !held.empty ())
            add_reads (reads, insn, held, slots);
          if (NONDEBUG_INSN_P (insn))
            pass (held, insn, slots);
        }
    }
  return reads;
}

} // namespace snug::reloads
