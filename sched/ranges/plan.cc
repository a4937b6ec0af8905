#include "sched/ranges/plan.h"

#include "sched/ranges/assignment.h"
#include "sched/ranges/placement.h"
#include "sched/ranges/remat.h"
#include "sched/ranges/saves.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <tuple>

namespace snug::sched::ranges
{
namespace
{

costs
total_cost (const layout &all)
{
  const program &code = all.code;
  costs total;
  for (int value = 0; value < int (all.ranges.size ()); value++)
    total.spills += all.cost_of (value);
  for (const link &joint : all.links)
    if (all.copies (joint))
      {
        total.spills -= joint.cost_of (copy_cost);
        total.copies += joint.cost_of (copy_cost);
      }
  for (int at = 0; at < int (code.instructions.size ()); at++)
    for (const hint &next : code.instructions[at].hints)
      {
        auto register_of = [&] (int value)
          { return all.pieces[all.piece_at (at, value)].reg; };
        int own = register_of (next.value),
            wanted = next.other == none ? next.reg : register_of (next.other);
        if (own != none && wanted != none && own != wanted)
          total.copies
              += next.cost * code.blocks[code.instructions[at].block].frequency;
      }
  std::vector<block_usage> usage (code.blocks.size ());
  for (const piece &part : all.pieces)
    if (part.reg != none)
      usage[part.block].registers |= only (part.reg);
    else if (!code.values[part.value].is_rematerializable)
      usage[part.block].has_slots = true;
  total.spills += cost_of_saving (code, usage);
  return total;
}

// Makes the saved registers available in CODE, which is that of ALL, as far as
// they are among the WIDEST and worth it.  Returns the cost of using each.
save_regions
open_saved_registers (program &code, layout &all,
                      const std::vector<register_set> &widest, budget &steps)
{
  for (int b = 0; b < int (code.blocks.size ()); b++)
    for (int slot = code.entry_slot (b);
         code.blocks[b].is_frameless && slot <= code.exit_slot (b); slot++)
      if (all.excess (slot) > 0)
        code.drop_fast_paths ();
  save_regions chosen = choose_saves (all, steps);
  for (int b = 0; b < int (code.blocks.size ()); b++)
    for (int slot = code.entry_slot (b); slot <= code.exit_slot (b); slot++)
      {
        code.available[slot] |= widest[slot] & chosen.open[b];
        chosen.spare.push_back (code.blocks[b].is_frameless
                                    ? 0
                                    : widest[slot] & ~code.available[slot]);
        all.add_room (slot, count_of (widest[slot] & chosen.open[b]));
      }
  return chosen;
}

// Makes a place for each web.  Returns the place of each piece.
std::vector<int>
add_places (const layout &all, allocation &result)
{
  for (int value = 0; value < int (all.ranges.size ()); value++)
    result.places.push_back ({ value, none });
  std::vector<int> places (all.pieces.size (), none), open;
  for (int seed = 0; seed < int (places.size ()); seed++)
    if (const piece &part = all.pieces[seed]; !part.in_register)
      places[seed] = part.value;
    else if (places[seed] == none)
      {
        assert (part.reg != none);
        places[seed] = int (result.places.size ());
        result.places.push_back ({ part.value, part.reg });
        for (open = { seed }; !open.empty ();)
          {
            int p = open.back ();
            open.pop_back ();
            all.for_each_link (p,
                               [&] (const link &, int other)
                                 {
                                   if (places[other] == none
                                       && all.pieces[other].reg == part.reg)
                                     {
                                       places[other] = places[seed];
                                       open.push_back (other);
                                     }
                                 });
          }
      }
  return places;
}

// Orders MOVES, which happen at once, so that none destroys another's source.
// A cycle of copies is broken by way of a spill slot.
std::vector<move>
in_sequence (const std::vector<move> &moves, const program &code,
             const std::vector<place> &places)
{
  std::vector<move> done, copies, loads;
  for (const move &next : moves)
    (places[next.to].reg == none     ? done
     : places[next.from].reg == none ? loads
                                     : copies)
        .push_back (next);
  auto is_ready = [&] (const move &next)
    {
      return std::none_of (
          copies.begin (), copies.end (), [&] (const move &other)
            { return places[other.from].reg == places[next.to].reg; });
    };
  while (!copies.empty ())
    {
      auto next = std::find_if (copies.begin (), copies.end (), is_ready);
      if (next != copies.end ())
        done.push_back (*next);
      else
        {
          next = copies.begin ();
          int memory = places[next->to].value;
          if (!code.values[memory].is_rematerializable)
            done.push_back ({ memory, next->from });
          loads.push_back ({ next->to, memory });
        }
      copies.erase (next);
    }
  done.insert (done.end (), loads.begin (), loads.end ());
  return done;
}

void
add_patches (const layout &all, const std::vector<int> &places,
             allocation &result)
{
  std::map<std::tuple<int, int, int>, std::vector<move>> groups;
  for (const link &joint : all.links)
    {
      const piece &to = all.pieces[joint.to];
      auto where = joint.edge != none
                       ? std::tuple (joint.edge, none, none)
                       : std::tuple (none, to.block, to.first / 2 - to.block);
      assert (
          joint.is_open
          || !(all.stores (joint) || all.loads (joint) || all.copies (joint)));
      if (all.stores (joint))
        groups[where].push_back ({ to.value, places[joint.from] });
      if (all.loads (joint) || all.copies (joint))
        groups[where].push_back ({ places[joint.to], places[joint.from] });
    }
  for (const auto &[where, moves] : groups)
    {
      auto [edge, block, before] = where;
      result.patches.push_back (
          { edge, block, before,
            in_sequence (moves, all.code, result.places) });
    }
}

allocation
try_allocation (program code, budget &steps)
{
  allocation result;
  auto fail = [&] (const char *why)
    {
      result.failure = steps.is_spent () ? "it is past the size limit" : why;
      return result;
    };
  result.names = merge_copies (code, steps);
  std::vector<register_set> widest = code.available;
  for (register_set &next : code.available)
    next &= ~code.frame.saved;
  layout all (code, steps);
  if (steps.is_spent ())
    return fail (nullptr);
  save_regions saves = open_saved_registers (code, all, widest, steps);
  if (!place_all (all, steps))
    return fail ("an instruction needs more registers than there are");
  if (!assign_registers (all, saves, steps))
    return fail ("no registers were found for an instruction");
  result.cost = total_cost (all);

  std::vector<int> places = add_places (all, result);
  for (int at = 0; at < int (code.instructions.size ()); at++)
    {
      std::vector<int> &operands = result.operands.emplace_back ();
      for (const reference &next : code.instructions[at].references)
        operands.push_back (places[all.piece_at (at, next.value)]);
    }
  add_patches (all, places, result);
  for (const range &own : all.ranges)
    {
      std::vector<stay> &stays = result.stays.emplace_back ();
      for (int p : own.pieces)
        stays.push_back ({ all.pieces[p].first, all.pieces[p].end, places[p] });
      std::sort (stays.begin (), stays.end (), [] (const stay &a, const stay &b)
                   { return a.first < b.first; });
    }
  rematerialize_operations (code, result);
  return result;
}

} // namespace

int
allocation::place_of (int value, int slot) const
{
  const std::vector<stay> &own = stays[names[value]];
  auto found
      = std::partition_point (own.begin (), own.end (), [&] (const stay &next)
                                { return next.end <= slot; });
  return found != own.end () && found->first <= slot ? found->place : none;
}

allocation
allocate (const program &code, budget &steps)
{
  allocation result = try_allocation (code, steps);
  if (!result.failure || steps.is_spent () || code.frame.saved == 0)
    return result;
  // An instruction may need the saved registers that did not seem worth it.
  program roomy = code;
  roomy.frame.trades_saves = false;
  roomy.drop_fast_paths ();
  return try_allocation (std::move (roomy), steps);
}

} // namespace snug::sched::ranges
