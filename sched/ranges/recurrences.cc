#include "sched/ranges/recurrences.h"

#include <algorithm>
#include <set>

namespace snug::sched::ranges
{
namespace
{

// From a store to the result of a load that it forwards to.
constexpr int forwarding_cycles = 5;
// Wider cores seldom keep up their width.
constexpr int max_sustained_width = 4;
// A longer loop is seldom bound by a recurrence.
constexpr size_t max_instructions = 200;

using trace = std::vector<const instruction *>;
// For each value, the most cycles on a chain of dependences.
using distances = std::map<int, int>;

int
hottest_successor (const program &code, int b)
{
  const std::vector<int> &out = code.blocks[b].out;
  auto best = std::max_element (
      out.begin (), out.end (), [&] (int x, int y)
        { return code.edges[x].frequency < code.edges[y].frequency; });
  return best == out.end () ? none : code.edges[*best].to;
}

// Carries KNOWN over INSN, from the operands for which FROM holds to those for
// which TO does.  Returns the distance that those get, or none.
int
follow (distances &known, const instruction &insn, bool reference::*from,
        bool reference::*to)
{
  int longest = none;
  for (const reference &next : insn.references)
    if (auto found = known.find (next.value);
        next.*from && found != known.end ())
      longest = std::max (longest, found->second + insn.latency);
  for (const reference &next : insn.references)
    if (next.writes)
      known.erase (next.value);
  for (const reference &next : insn.references)
    if (next.*to && longest != none)
      known[next.value] = std::max (known[next.value], longest);
  return longest;
}

// Raises the LENGTHS of the values on a recurrence of LOOP through CARRIED.
void
measure (const trace &loop, int carried, distances &lengths)
{
  distances known = { { carried, 0 } };
  std::vector<int> depths;
  for (const instruction *insn : loop)
    depths.push_back (
        follow (known, *insn, &reference::reads, &reference::writes));
  known = { { carried, 0 } };
  for (size_t i = loop.size (); i-- > 0;)
    {
      for (const reference &next : loop[i]->references)
        if (auto found = known.find (next.value);
            next.writes && depths[i] != none && found != known.end ())
          lengths[next.value]
              = std::max (lengths[next.value], depths[i] + found->second);
      follow (known, *loop[i], &reference::writes, &reference::reads);
    }
}

} // namespace

// A hot loop is a cycle of the graph that keeps each block's hottest edge.
recurrences::recurrences (const program &code)
    : m_loops (code.blocks.size (), none)
{
  std::vector<int> walk_of (code.blocks.size (), none);
  for (int start = 0; start < int (code.blocks.size ()); start++)
    {
      std::vector<int> path;
      int b = start;
      for (; b != none && walk_of[b] == none; b = hottest_successor (code, b))
        walk_of[b] = start, path.push_back (b);
      if (b != none && walk_of[b] == start)
        add_loop (code,
                  { std::find (path.begin (), path.end (), b), path.end () });
    }
}

void
recurrences::add_loop (const program &code, const std::vector<int> &blocks)
{
  trace loop;
  for (int b : blocks)
    for (int at = code.blocks[b].first; at < code.blocks[b].end; at++)
      {
        if (code.instructions[at].is_call || loop.size () == max_instructions)
          return;
        loop.push_back (&code.instructions[at]);
      }
  // The values that are read before they are written.
  std::set<int> entering, written;
  for (const instruction *insn : loop)
    for (const reference &next : insn->references)
      {
        if (next.reads && !written.count (next.value))
          entering.insert (next.value);
        if (next.writes)
          written.insert (next.value);
      }
  distances lengths;
  for (int value : entering)
    if (written.count (value))
      measure (loop, value, lengths);

  int width = std::min (code.issue_width, max_sustained_width);
  int bound = int (loop.size ()) / width;
  for (auto [value, length] : lengths)
    bound = std::max (bound, length);
  std::map<int, int> &delays = m_delays.emplace_back ();
  for (auto [value, length] : lengths)
    if (int cycles = length + forwarding_cycles - bound; cycles > 0)
      delays[value] = cycles * width * copy_cost;
  for (int b : blocks)
    m_loops[b] = int (m_delays.size ()) - 1;
}

int
recurrences::delay (int block, int value) const
{
  if (m_loops[block] == none)
    return 0;
  const std::map<int, int> &delays = m_delays[m_loops[block]];
  auto found = delays.find (value);
  return found == delays.end () ? 0 : found->second;
}

} // namespace snug::sched::ranges
