#include "plugin/vector/tuples/fusion.h"

#include "plugin/rtl/changes.h"
#include "plugin/vector/tuples/formation.h"

namespace snug::tuples
{
namespace
{

// How many insns a load can pass.
constexpr int max_load_distance = 400;

// The filter lets only the readers of a whole tuple be users.
bool
passes_filter (const lanes::reference &ref)
{
  return !ref.is_def && (ref.count > 1 || !get_options ().tuple_filter);
}

// Finds the pairs of one block.  A group keeps its order, and passes no insn
// that mentions its tuple or changes a source, so members can be permuted.
void
search_block (basic_block bb, fusion_search &result)
{
  struct member
  {
    rtx_insn *insn;
    int position;
  };
  std::map<unsigned int, std::vector<member>> forming;
  std::map<unsigned int, int> last_set;
  auto can_sink = [&] (const member &one, unsigned int tuple)
    {
      df_ref use;
      FOR_EACH_INSN_USE (use, one.insn)
        if (DF_REF_REGNO (use) != tuple
            && last_set[DF_REF_REGNO (use)] > one.position)
          return false;
      return true;
    };

  int position = 0;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    {
      if (!NONDEBUG_INSN_P (insn))
        continue;
      position++;
      std::vector<lanes::reference> references = lanes::find_references (insn);
      rtx formed = formed_tuple (insn);
      result.attempts += !get_options ().tuple_filter
                         || (!formed
                             && std::any_of (references.begin (),
                                             references.end (), passes_filter));
      for (const lanes::reference &ref : references)
        if (!formed && passes_filter (ref))
          {
            std::vector<member> &members = forming[ref.regno];
            std::vector<rtx_insn *> group;
            for (; !members.empty () && can_sink (members.back (), ref.regno);
                 members.pop_back ())
              group.insert (group.begin (), members.back ().insn);
            if (!group.empty ())
              result.pairs.push_back ({ group, insn });
          }
      for (const lanes::reference &ref : references)
        if (!formed || ref.regno != REGNO (formed))
          forming.erase (ref.regno);
      if (formed)
        forming[REGNO (formed)].push_back ({ insn, position });
      df_ref def;
      FOR_EACH_INSN_DEF (def, insn)
        last_set[DF_REF_REGNO (def)] = position;
    }
}

// Returns whether the order of the real insns changed.
bool
move_before (rtl::transaction &change, const std::vector<rtx_insn *> &group,
             rtx_insn *user)
{
  bool moved = false;
  for (auto insn = group.rbegin (); insn != group.rend (); user = *insn++)
    if (next_nonnote_nondebug_insn (*insn) != user)
      {
        change.move_after (*insn, PREV_INSN (user));
        moved = true;
      }
  return moved;
}

// The first insn that LOAD cannot pass, or null if that is too far away.
rtx_insn *
load_barrier (rtx_insn *load)
{
  rtx_insn *insn = load;
  for (int i = 0; i < max_load_distance; i++)
    {
      insn = next_nonnote_nondebug_insn_bb (insn);
      if (!insn || !lanes::can_move_past (load, insn))
        return insn;
    }
  return nullptr;
}

} // namespace

fusion_search
find_pairs ()
{
  fusion_search result;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    search_block (bb, result);
  return result;
}

bool
is_fused (rtx_insn *user)
{
  std::set<std::pair<unsigned int, int>> wanted;
  for (const lanes::reference &ref : lanes::find_references (user))
    for (int i = 0; i < ref.count && passes_filter (ref); i++)
      wanted.emplace (ref.regno, ref.first + i);
  bool is_next_to_user = true;
  for (rtx_insn *insn = prev_nonnote_nondebug_insn_bb (user);
       insn && INSN_P (insn) && !wanted.empty ();
       insn = prev_nonnote_nondebug_insn_bb (insn))
    {
      std::vector<lanes::reference> references = lanes::find_references (insn);
      bool forms = formed_tuple (insn) || lanes::copy_set (insn, references);
      is_next_to_user &= forms;
      for (const lanes::reference &ref : references)
        for (int i = 0; i < ref.count && ref.is_def; i++)
          if (wanted.erase ({ ref.regno, ref.first + i }) && forms
              && !is_next_to_user)
            return false;
    }
  return true;
}

bool
sink_groups (rtl::transaction &change)
{
  bool moved = false;
  for (const fused_pair &pair : find_pairs ().pairs)
    moved |= move_before (change, pair.group, pair.user);
  return moved;
}

bool
sink_loads (rtl::transaction &change)
{
  rtl::gcc_oracle aliases;
  aliases.prepare ();
  bool moved = false;
  for (rtx_insn *insn = get_last_insn (), *previous; insn; insn = previous)
    {
      previous = PREV_INSN (insn);
      if (!lanes::is_movable_set (insn)
          || lanes::find_references (insn).size () != 1)
        continue;
      if (rtx_insn *barrier = load_barrier (insn))
        moved |= move_before (change, { insn }, barrier);
    }
  return moved;
}

} // namespace snug::tuples
