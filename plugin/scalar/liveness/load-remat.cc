#include "plugin/scalar/liveness/load-remat.h"

#include "plugin/rtl/effects.h"

namespace snug::liveness
{
namespace
{

// A load is compared with this many later writes, and then counts as changed.
constexpr int max_comparisons = 200;

// No load may pass these, whatever alias analysis says.
bool
stops_loads (rtx_insn *insn)
{
  return CALL_P (insn) || volatile_refs_p (PATTERN (insn)) || rtl::is_asm (insn)
         || rtl::effects_of (insn).orders_memory;
}

// Could INSN change what an earlier load reads, or a hard register in its
// address?
bool
may_disturb_loads (rtx_insn *insn)
{
  bool result = stops_loads (insn);
  note_stores (
      insn,
      [] (rtx place, const_rtx, void *found)
        {
          if (SUBREG_P (place))
            place = SUBREG_REG (place);
          *static_cast<bool *> (found) |= MEM_P (place);
        },
      &result);
  df_ref def;
  FOR_EACH_INSN_DEF (def, insn)
    result |= HARD_REGISTER_NUM_P (DF_REF_REGNO (def))
              && GET_MODE_CLASS (GET_MODE (DF_REF_REAL_REG (def))) != MODE_CC;
  return result;
}

} // namespace

rtx
source_of_load (const insn_list &members)
{
  rtx set = PATTERN (members[0]);
  if (members.size () > 1 || !NONJUMP_INSN_P (members[0])
      || GET_CODE (set) != SET || !REG_P (SET_DEST (set))
      || HARD_REGISTER_P (SET_DEST (set)) || side_effects_p (SET_SRC (set))
      || reg_overlap_mentioned_p (SET_DEST (set), SET_SRC (set))
      || insn_could_throw_p (members[0]))
    return nullptr;
  rtx from = SET_SRC (set);
  switch (GET_CODE (from))
    {
    case SIGN_EXTEND:
    case ZERO_EXTEND:
    case BSWAP:
      return MEM_P (XEXP (from, 0)) ? from : nullptr;
    default:
      return MEM_P (from) ? from : nullptr;
    }
}

sched::load_remat_limits
find_load_remat_limits (const block_region &block)
{
  const sched::region &graph = block.graph;
  std::vector<std::pair<int, rtx_insn *>> writers;
  for (int n = 0; n < graph.size (); n++)
    for (rtx_insn *insn : block.members[n])
      if (may_disturb_loads (insn))
        writers.emplace_back (n, insn);

  std::vector<int> overwritten_at = sched::next_writes (graph);
  sched::load_remat_limits limits (graph.size (), -1);
  auto later = writers.begin ();
  for (int n = 0; n < graph.size (); n++)
    {
      while (later != writers.end () && later->first <= n)
        ++later;
      rtx source = source_of_load (block.members[n]);
      if (!source || graph.nodes[n].defs.size () != 1)
        continue;
      const std::vector<int> &users
          = graph.values[graph.nodes[n].defs[0]].users;
      limits[n] = users.empty () ? -1 : users.back ();
      for (int address : graph.nodes[n].uses)
        limits[n] = std::min (limits[n], overwritten_at[address]);
      for (auto write = later;
           write != writers.end () && write->first < limits[n]; ++write)
        if (write - later == max_comparisons || stops_loads (write->second)
            || modified_in_p (source, write->second)
            || rtl::hidden_conflict (block.members[n][0], write->second))
          limits[n] = write->first;
    }
  return limits;
}

} // namespace snug::liveness
