#include "plugin/vector/tuples/formation.h"

#include "plugin/rtl/changes.h"
#include "plugin/vector/tuples/reuse.h"

namespace snug::tuples
{
namespace
{

// Have A and B the same mode and members?
bool
is_same_tuple (const formation &a, const formation &b)
{
  return GET_MODE (a.tuple) == GET_MODE (b.tuple)
         && std::equal (a.members.begin (), a.members.end (),
                        b.members.begin (),
                        [] (rtx x, rtx y) { return rtx_equal_p (x, y); });
}

// Equal for identical tuples, and seldom for others.
std::vector<int>
fingerprint (const formation &one)
{
  std::vector<int> result;
  for (rtx member : one.members)
    for (const lanes::reference &ref : lanes::find_references (&member))
      result.insert (result.end (),
                     { static_cast<int> (ref.regno), ref.first });
  return result;
}

// The insn after which the tuples in COPIES can be formed once, or null.
rtx_insn *
common_place (const std::vector<formation> &copies)
{
  basic_block bb = copies[0].block ();
  for (const formation &one : copies)
    bb = nearest_common_dominator (CDI_DOMINATORS, bb, one.block ());
  const std::vector<rtx_insn *> &sources = copies[0].sources;
  while (loop_outer (bb->loop_father)
         && std::none_of (sources.begin (), sources.end (),
                          [&] (rtx_insn *def)
                            {
                              return flow_bb_inside_loop_p (
                                  bb->loop_father, BLOCK_FOR_INSN (def));
                            }))
    bb = get_immediate_dominator (CDI_DOMINATORS, bb->loop_father->header);
  if (bb->index < NUM_FIXED_BLOCKS)
    return nullptr;

  rtx_insn *first = nullptr;
  for (const formation &one : copies)
    if (one.block () == bb
        && (!first || comes_before (one.insns.back (), first)))
      first = one.insns.back ();
  if (first)
    return copies.size () > 1 ? PREV_INSN (first) : nullptr;
  rtx_insn *end = BB_END (bb);
  if (!control_flow_insn_p (end))
    return end;
  bool sets_source = std::count (sources.begin (), sources.end (), end);
  return JUMP_P (end) && !sets_source ? PREV_INSN (end) : nullptr;
}

// Returns false, with the work half done, if the target rejects an insn.
bool
form_once (rtl::transaction &change, const std::vector<formation> &copies,
           rtx_insn *place)
{
  rtx shared = gen_reg_rtx (GET_MODE (copies[0].tuple));
  location_t location = INSN_LOCATION (copies[0].insns.back ());
  place = change.insert_after (gen_clobber (shared), place, location);
  for (rtx_insn *insn : copies[0].insns)
    if (place && SUBREG_P (SET_DEST (PATTERN (insn))))
      {
        rtx set = copy_rtx (PATTERN (insn));
        SUBREG_REG (SET_DEST (set)) = shared;
        place = change.insert_after (set, place, location);
      }
  for (const formation &one : copies)
    {
      delete_clobbers (change, one.tuple);
      for (rtx_insn *user : one.users)
        if (!change.replace_reads (user, one.tuple, shared))
          return false;
      for (rtx_insn *insn : one.insns)
        change.remove (insn);
    }
  return place;
}

} // namespace

bool
reuse_tuples (rtl::transaction &change)
{
  formation_finder finder;
  std::vector<std::vector<formation>> classes;
  std::map<std::vector<int>, size_t> class_of;
  for (const formation &one : finder.find ())
    {
      auto [entry, is_new]
          = class_of.try_emplace (fingerprint (one), classes.size ());
      if (!is_new && is_same_tuple (classes[entry->second][0], one))
        classes[entry->second].push_back (one);
      else
        classes.push_back ({ one });
    }
  bool changed = false;
  for (const std::vector<formation> &copies : classes)
    if (rtx_insn *place = common_place (copies))
      {
        trace ("  %d tuples like r%d are now formed once, in block %d",
               static_cast<int> (copies.size ()), REGNO (copies[0].tuple),
               BLOCK_FOR_INSN (place)->index);
        if (!form_once (change, copies, place))
          return false;
        changed = true;
      }
  return changed;
}

} // namespace snug::tuples
