// A live range, cut wherever its value might change places.
//
//   entry   gap     read    gap     tail         Each piece is either in one
//   [---]o[------]o[----]x[------]o[----]o-- ... register or in memory.  Loads,
//                                        o-- ... stores and copies go on links.
//
// A link (o) is open to such code, unless (x) it lies within an instruction or
// on an abnormal edge.  There a value can only leave its register.

#ifndef SNUG_SCHED_RANGES_PIECES_H
#define SNUG_SCHED_RANGES_PIECES_H

#include "sched/ranges/lives.h"
#include "sched/ranges/recurrences.h"

#include <array>

namespace snug::sched::ranges
{

struct piece
{
  int value, block;
  // Its slots.
  int first, end;
  // The instruction that refers to the value here, and how.
  int at = none;
  const reference *use = nullptr;
  // Its place among the pieces of its value.
  int index = 0;
  int first_link = none;

  bool in_register = true;
  // The spill slot does not hold the value.
  bool is_dirty = true;
  int reg = none;

  bool needs_register () const { return use && use->memory_cost == none; }
};

struct link
{
  int from, to;
  // The edge that it follows, if any.
  int edge;
  bool is_open;
  // How often it is passed, and the cost of the jump that code on it would
  // need.
  int frequency, detour;
  // The next link of each of the two pieces.
  std::array<int, 2> next;

  // For an instruction that costs EACH.  The 1 makes fewer of them win a tie.
  int64_t cost_of (int each) const
  {
    return int64_t{ frequency } * each + detour + 1;
  }
};

struct range
{
  std::vector<int> pieces, links;
};

class layout
{
public:
  layout (const program &of, budget &steps);

  // By how many registers do the live values exceed SLOT's?
  int excess (int slot) const { return m_excess[slot]; }
  // Call it when COUNT more registers have become available in SLOT.
  void add_room (int slot, int count) { m_excess[slot] -= count; }
  int64_t frequency_of (const piece &part) const
  {
    return code.blocks[part.block].frequency;
  }
  // The cost of having PART in memory, less that of having it in a register.
  int64_t memory_cost (const piece &part) const;
  // What a load for PART adds to its loop's recurrences.
  int delay_of (const piece &part) const
  {
    return m_recurrences.delay (part.block, part.value);
  }
  // The cost of one load on JOINT.
  int load_cost_on (const link &joint) const;
  // The cost of the loads, stores and copies that VALUE's pieces ask for.
  int64_t cost_of (int value) const;

  bool loads (const link &joint) const;
  bool stores (const link &joint) const;
  bool copies (const link &joint) const;

  // Calls VISIT with each link of piece P, and the piece at its other end.
  template <typename Visit>
  void for_each_link (int p, const Visit &visit) const
  {
    for (int l = pieces[p].first_link; l != none;)
      {
        const link &joint = links[l];
        visit (joint, joint.from == p ? joint.to : joint.from);
        l = joint.next[joint.from != p];
      }
  }

  // The piece of VALUE that instruction AT refers to.
  int piece_at (int at, int value) const;
  // Makes a new piece of the slots of P from SLOT on, and returns it.
  int cut (int p, int slot);

  const program &code;
  std::vector<piece> pieces;
  std::vector<link> links;
  std::vector<range> ranges;

private:
  void count_excess (const std::vector<life> &lives);
  int add_piece (piece part);
  void add_link (int from, int to, int edge, bool is_open);
  void add_range (int value, const life &own);

  recurrences m_recurrences;
  std::vector<int> m_excess;
  // For each block, whether it lacks registers or has a closed edge.
  std::vector<bool> m_has_high_pressure;
  // The pieces of the instructions' references, from m_first_reference on.
  std::vector<int> m_referred, m_first_reference;
  // The current value's pieces at the ends of each block.
  std::vector<int> m_entries, m_exits;
};

} // namespace snug::sched::ranges

#endif
