#include "sched/ranges/pieces.h"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace snug::sched::ranges
{
namespace
{

// Slots FIRST to END of one block, in which a value is live.  AT is the
// instruction that refers to it, if that is all that they hold.
struct stretch
{
  int block, first, end;
  int at;
};

// Calls VISIT for each reference to VALUE and each gap between them, in order.
template <typename Visit>
void
for_each_stretch (const program &code, int value, const life &own,
                  const Visit &visit)
{
  auto at = own.instructions.begin ();
  auto exit = own.exits.begin ();
  while (at != own.instructions.end () || exit != own.exits.end ())
    {
      int b = at == own.instructions.end () ? *exit
                                            : code.instructions[*at].block;
      if (exit != own.exits.end ())
        b = std::min (b, *exit);
      int done = code.entry_slot (b);
      for (; at != own.instructions.end () && *at < code.blocks[b].end; ++at)
        {
          const reference &use = *code.instructions[*at].find (value);
          int read = code.read_slot (*at);
          if (use.reads && done < read)
            visit (stretch{ b, done, read, none });
          done = read + (use.writes || use.overlaps ? 2 : 1);
          visit (stretch{ b, read + use.is_plain_write (), done, *at });
        }
      if (exit != own.exits.end () && *exit == b)
        visit (stretch{ *exit++, done, code.exit_slot (b) + 1, none });
    }
}

} // namespace

layout::layout (const program &of, budget &steps)
    : code (of), ranges (of.values.size ()), m_recurrences (of),
      m_entries (of.blocks.size (), none), m_exits (m_entries)
{
  std::vector<life> lives = find_lives (code, steps);
  if (steps.is_spent ())
    return;
  count_excess (lives);
  for (const instruction &insn : code.instructions)
    {
      m_first_reference.push_back (int (m_referred.size ()));
      m_referred.resize (m_referred.size () + insn.references.size ());
    }
  for (int value = 0; value < int (lives.size ()); value++)
    add_range (value, lives[value]);
  steps.spend (int64_t (pieces.size () + links.size ()));
}

void
layout::count_excess (const std::vector<life> &lives)
{
  m_excess.resize (code.slots () + 1);
  for (int value = 0; value < int (lives.size ()); value++)
    for_each_stretch (code, value, lives[value],
                      [&] (const stretch &next)
                        {
                          m_excess[next.first]++;
                          m_excess[next.end]--;
                        });
  std::partial_sum (m_excess.begin (), m_excess.end (), m_excess.begin ());
  m_has_high_pressure.resize (code.blocks.size ());
  for (int b = 0; b < int (code.blocks.size ()); b++)
    for (int slot = code.entry_slot (b); slot <= code.exit_slot (b); slot++)
      {
        m_excess[slot] -= count_of (code.available[slot]);
        m_has_high_pressure[b] = m_has_high_pressure[b] || m_excess[slot] > 0;
      }
  for (const edge &next : code.edges)
    if (!next.is_open)
      m_has_high_pressure[next.from] = m_has_high_pressure[next.to] = true;
}

int
layout::add_piece (piece part)
{
  std::vector<int> &own = ranges[part.value].pieces;
  part.index = int (own.size ());
  own.push_back (int (pieces.size ()));
  pieces.push_back (part);
  return own.back ();
}

void
layout::add_link (int from, int to, int edge, bool is_open)
{
  if (from == to)
    return;
  int number = int (links.size ());
  auto frequency = int (edge == none ? frequency_of (pieces[to])
                                     : code.edges[edge].frequency);
  bool needs_jump = edge != none && code.edges[edge].needs_jump;
  links.push_back ({ from,
                     to,
                     edge,
                     is_open,
                     frequency,
                     needs_jump ? frequency * jump_cost : 0,
                     { pieces[from].first_link, pieces[to].first_link } });
  pieces[from].first_link = pieces[to].first_link = number;
  ranges[pieces[from].value].links.push_back (number);
}

void
layout::add_range (int value, const life &own)
{
  int last = none;
  auto append = [&] (const stretch &next, int first, int end)
    {
      const block &within = code.blocks[next.block];
      const instruction *insn
          = next.at == none ? nullptr : &code.instructions[next.at];
      const reference *use = insn ? insn->find (value) : nullptr;
      int p = add_piece ({ value, next.block, first, end, next.at, use });
      if (use)
        m_referred[m_first_reference[next.at] + (use - &insn->references[0])]
            = p;
      if (first == code.entry_slot (next.block))
        m_entries[next.block] = p;
      else if (!use || use->reads)
        add_link (last, p, none,
                  first % 2 == 1
                      && !(within.ends_in_jump
                           && first == code.exit_slot (next.block)));
      m_exits[next.block] = last = p;
    };
  auto is_closed = [&] (int e) { return !code.edges[e].is_open; };
  // One instruction at a block's end serves all its edges.  With a single open
  // edge, the edge itself will do.
  auto needs_end = [&] (const stretch &gap, const std::vector<int> &edges)
    {
      bool is_whole = gap.first == code.entry_slot (gap.block)
                      && gap.end > code.exit_slot (gap.block);
      return (m_has_high_pressure[gap.block] || !is_whole)
             && (edges.size () > 1
                 || std::any_of (edges.begin (), edges.end (), is_closed));
    };
  for_each_stretch (
      code, value, own,
      [&] (const stretch &next)
        {
          const block &within = code.blocks[next.block];
          int first = next.first, exit = code.exit_slot (next.block);
          if (first == code.entry_slot (next.block)
              && needs_end (next, within.in))
            {
              append (next, first, first + 1);
              first++;
            }
          if (int tail = exit - 2 * within.ends_in_jump;
              next.end > exit && first < tail && needs_end (next, within.out))
            {
              append (next, first, tail);
              first = tail;
            }
          if (first < next.end)
            append (next, first, next.end);
        });

  for (int b : own.exits)
    for (int e : code.blocks[b].out)
      if (int entry = m_entries[code.edges[e].to];
          entry != none && pieces[entry].value == value)
        add_link (m_exits[b], entry, e, code.edges[e].is_open);
}

int
layout::piece_at (int at, int value) const
{
  const instruction &insn = code.instructions[at];
  assert (insn.find (value));
  return m_referred[m_first_reference[at]
                    + (insn.find (value) - &insn.references[0])];
}

int
layout::cut (int p, int slot)
{
  assert (!pieces[p].use && pieces[p].first < slot && slot < pieces[p].end);
  piece later = pieces[p];
  later.first = pieces[p].end = slot;
  later.first_link = none;
  int rest = add_piece (later);
  for (int *place = &pieces[p].first_link; *place != none;)
    if (link &joint = links[*place]; joint.from == p)
      {
        int moved = *place;
        *place = joint.next[0];
        joint.from = rest;
        joint.next[0] = pieces[rest].first_link;
        pieces[rest].first_link = moved;
      }
    else
      place = &joint.next[1];
  add_link (p, rest, none, true);
  // A piece that fills a block and follows itself had no link for that.
  if (int b = later.block;
      pieces[p].first == code.entry_slot (b) && later.end > code.exit_slot (b))
    for (int e : code.blocks[b].out)
      if (code.edges[e].to == b)
        add_link (rest, p, e, code.edges[e].is_open);
  return rest;
}

int64_t
layout::memory_cost (const piece &part) const
{
  if (!part.use || part.use->memory_cost == none)
    return 0;
  const value &held = code.values[part.value];
  return frequency_of (part)
         * (held.is_rematerializable && part.use->writes
                ? -held.load_cost
                : part.use->memory_cost + part.use->reads * delay_of (part));
}

// One on the way into a loop delays no iteration.
int
layout::load_cost_on (const link &joint) const
{
  const piece &to = pieces[joint.to];
  return code.values[to.value].load_cost
         + std::min (delay_of (pieces[joint.from]), delay_of (to));
}

bool
layout::loads (const link &joint) const
{
  return !pieces[joint.from].in_register && pieces[joint.to].in_register;
}

bool
layout::stores (const link &joint) const
{
  return pieces[joint.from].is_dirty && !pieces[joint.to].is_dirty;
}

bool
layout::copies (const link &joint) const
{
  const piece &from = pieces[joint.from], &to = pieces[joint.to];
  return from.in_register && to.in_register && from.reg != to.reg;
}

int64_t
layout::cost_of (int value) const
{
  int64_t total = 0;
  for (int p : ranges[value].pieces)
    total += pieces[p].in_register ? 0 : memory_cost (pieces[p]);
  for (int l : ranges[value].links)
    {
      const link &joint = links[l];
      total += loads (joint) ? joint.cost_of (load_cost_on (joint)) : 0;
      total += stores (joint) ? joint.cost_of (store_cost) : 0;
      total += copies (joint) ? joint.cost_of (copy_cost) : 0;
    }
  return total;
}

} // namespace snug::sched::ranges
