#include "sched/ranges/lives.h"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace snug::sched::ranges
{
namespace
{

void
unite (std::vector<int> &into, std::vector<int> &from)
{
  std::vector<int> both;
  std::set_union (into.begin (), into.end (), from.begin (), from.end (),
                  std::back_inserter (both));
  into = std::move (both);
  from = {};
}

class merger
{
public:
  merger (program &code, budget &steps)
      : m_code (code), m_steps (steps), m_lives (find_lives (code, steps)),
        m_names (code.values.size ())
  {
    std::iota (m_names.begin (), m_names.end (), 0);
  }
  std::vector<int> run ();

private:
  bool is_live_after (int value, int at) const;
  bool overwrites (int writer, int other) const;
  void rename (instruction &insn, int from, int to);
  bool try_merge (const instruction &copy);

  program &m_code;
  budget &m_steps;
  std::vector<life> m_lives;
  std::vector<int> m_names;
};

bool
merger::is_live_after (int value, int at) const
{
  const life &own = m_lives[value];
  int block = m_code.instructions[at].block;
  auto next = std::upper_bound (own.instructions.begin (),
                                own.instructions.end (), at);
  return next != own.instructions.end () && *next < m_code.blocks[block].end
             ? m_code.instructions[*next].find (value)->reads
             : own.leaves (block);
}

// Would a write of WRITER destroy OTHER, if the two were one?
bool
merger::overwrites (int writer, int other) const
{
  m_steps.spend (int64_t (m_lives[writer].instructions.size ()));
  for (int at : m_lives[writer].instructions)
    {
      const instruction &insn = m_code.instructions[at];
      const reference *own = insn.find (writer), *theirs = insn.find (other);
      if (!own->writes || (insn.is_copy && (theirs || own->reads)))
        continue;
      if (is_live_after (other, at)
          || (theirs && (theirs->writes || theirs->overlaps || own->overlaps)))
        return true;
    }
  return false;
}

void
merger::rename (instruction &insn, int from, int to)
{
  for (hint &next : insn.hints)
    for (int *name : { &next.value, &next.other })
      *name = *name == from ? to : *name;
  auto place_of = [&] (int value)
    {
      return std::find_if (insn.references.begin (), insn.references.end (),
                           [&] (const reference &next)
                             { return next.value == value; });
    };
  auto gone = place_of (from), kept = place_of (to);
  if (kept == insn.references.end ())
    {
      gone->value = to;
      return;
    }
  kept->reads |= gone->reads;
  kept->writes |= gone->writes;
  kept->allowed &= gone->allowed;
  kept->overlaps |= gone->overlaps;
  kept->memory_cost = none;
  insn.references.erase (gone);
}

bool
merger::try_merge (const instruction &copy)
{
  if (copy.references.size () != 2 || m_steps.is_spent ())
    return false;
  int kept = copy.references[0].value, gone = copy.references[1].value;
  if (m_code.values[kept].is_rematerializable
      || m_code.values[gone].is_rematerializable || overwrites (kept, gone)
      || overwrites (gone, kept))
    return false;
  if (m_lives[kept].instructions.size () < m_lives[gone].instructions.size ())
    std::swap (kept, gone);
  for (int at : m_lives[gone].instructions)
    rename (m_code.instructions[at], gone, kept);
  unite (m_lives[kept].instructions, m_lives[gone].instructions);
  unite (m_lives[kept].exits, m_lives[gone].exits);
  m_steps.spend (int64_t (m_lives[kept].exits.size ()));
  m_names[gone] = kept;
  return true;
}

std::vector<int>
merger::run ()
{
  std::vector<instruction *> copies;
  for (instruction &insn : m_code.instructions)
    if (insn.is_copy)
      copies.push_back (&insn);
  std::stable_sort (copies.begin (), copies.end (),
                    [&] (const instruction *a, const instruction *b)
                      {
                        return m_code.blocks[a->block].frequency
                               > m_code.blocks[b->block].frequency;
                      });
  // A copy of a copy conflicts with the original until those two are one.
  for (bool again = true; again;)
    {
      again = false;
      for (const instruction *copy : copies)
        again |= try_merge (*copy);
    }
  for (instruction *copy : copies)
    if (copy->references.size () == 1)
      {
        copy->references.clear ();
        copy->hints.clear ();
      }
  for (int &name : m_names)
    while (m_names[name] != name)
      name = m_names[name];
  return m_names;
}

} // namespace

bool
life::leaves (int block) const
{
  return std::binary_search (exits.begin (), exits.end (), block);
}

std::vector<life>
find_lives (const program &code, budget &steps)
{
  std::vector<life> lives (code.values.size ());
  for (int at = 0; at < int (code.instructions.size ()); at++)
    for (const reference &next : code.instructions[at].references)
      lives[next.value].instructions.push_back (at);

  // Each exit is to become a piece, of some 700 bytes in all.  This keeps them
  // below half of the compiler's own memory.
  int64_t exits_left = 8000 + 8 * int64_t (code.instructions.size ());
  // The latest value that each block refers to, and that is live at its exit.
  std::vector<int> referred (code.blocks.size (), none), left = referred;
  std::vector<int> entered;
  for (int value = 0; value < int (lives.size ()) && !steps.is_spent ();
       value++)
    {
      life &own = lives[value];
      for (int at : own.instructions)
        if (const instruction &insn = code.instructions[at];
            referred[insn.block] != value)
          {
            referred[insn.block] = value;
            if (insn.find (value)->reads)
              entered.push_back (insn.block);
          }
      while (!entered.empty ())
        {
          const block &later = code.blocks[entered.back ()];
          entered.pop_back ();
          for (int e : later.in)
            if (int earlier = code.edges[e].from; left[earlier] != value)
              {
                left[earlier] = value;
                own.exits.push_back (earlier);
                if (referred[earlier] != value)
                  entered.push_back (earlier);
              }
        }
      std::sort (own.exits.begin (), own.exits.end ());
      steps.spend (int64_t (own.exits.size ()));
      exits_left -= int64_t (own.exits.size ());
      if (exits_left < 0)
        steps.exhaust ();
    }
  return lives;
}

std::vector<int>
merge_copies (program &code, budget &steps)
{
  return merger (code, steps).run ();
}

} // namespace snug::sched::ranges
