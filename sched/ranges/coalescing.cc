// There are two kinds of step.  A whole web can move, and push others aside. Or
// any part of a value can move into a free register: a minimum cut finds the
// best part, as in the alpha expansion of Boykov, Veksler and Zabih.
//
//   x19 = x0                    if (rare)
//   if (rare) call      =>        x19 = x0;  call;  x0 = x19
//   x0 = x19

#include "sched/ranges/coalescing.h"

#include "sched/ranges/min-cut.h"

#include <functional>
#include <tuple>

namespace snug::sched::ranges
{
namespace
{

// Moving a web has to be expected to save this share of the hottest block for
// each piece.
constexpr int threshold_share = 6400;
// Each kind of step makes room for the other.  A third round gains nothing.
constexpr int rounds = 2;

class coalescer
{
public:
  coalescer (const layout &all, register_file &file, budget &steps)
      : m_all (all), m_pieces (all.pieces), m_file (file), m_steps (steps)
  {
  }
  void move_webs (const std::vector<int> &order);
  void move_parts (int value);
  void add_register (int value);

private:
  struct expansion
  {
    web parts;
    int64_t gain = 0;
  };

  void move_web (const web &parts, int64_t threshold);
  expansion expand (int value, int reg, const std::vector<register_set> &free);

  const layout &m_all;
  const std::vector<piece> &m_pieces;
  register_file &m_file;
  budget &m_steps;
};

void
coalescer::move_web (const web &parts, int64_t threshold)
{
  int now = m_pieces[parts[0]].reg;
  register_scores scores = m_file.scores_of (parts, false);
  for (int reg :
       m_file.ranked (m_file.usable (parts, m_all.code.available), scores))
    if (scores[reg] <= scores[now] + threshold || m_steps.is_spent ()
        || m_file.try_move (parts, reg))
      return;
}

void
coalescer::move_webs (const std::vector<int> &order)
{
  std::vector<bool> is_done (m_pieces.size ());
  for (int p : order)
    if (!is_done[p] && m_pieces[p].reg != none)
      {
        web parts = m_file.web_of (p);
        for (int q : parts)
          is_done[q] = true;
        move_web (parts, m_all.frequency_of (m_pieces[order[0]])
                             * int64_t (parts.size ()) / threshold_share);
      }
}

// The pieces of VALUE that gain most by moving into REG, where it is FREE.
coalescer::expansion
coalescer::expand (int value, int reg, const std::vector<register_set> &free)
{
  const range &own = m_all.ranges[value];
  // A copy is not to become two that run hardly less often.
  int64_t room = m_all.code.frame.calls * copy_cost / 8;
  min_cut choice (int (own.pieces.size ()));
  std::vector<int64_t> gains (own.pieces.size ());
  for (int p : own.pieces)
    if (const piece &part = m_pieces[p]; part.reg == reg)
      gains[part.index] = min_cut::must;
    else if (part.reg == none || !has (m_file.usable (part, free), reg))
      gains[part.index] = -min_cut::must;
    else
      m_file.for_each_hint (p,
                            [&] (const copy_edge &next)
                              {
                                int wanted = m_file.wanted_by (next);
                                gains[part.index] += (next.cost + room)
                                                     * ((wanted == reg)
                                                        - (wanted == part.reg));
                              });
  std::vector<std::tuple<int, int, int64_t>> arcs;
  for (int l : own.links)
    if (const link &joint = m_all.links[l];
        m_pieces[joint.from].reg != none && m_pieces[joint.to].reg != none)
      {
        const piece &from = m_pieces[joint.from], &to = m_pieces[joint.to];
        int64_t cost
            = joint.is_open ? joint.cost_of (copy_cost) + room : min_cut::never;
        arcs.emplace_back (from.index, to.index, cost);
        // A copy that is there already goes if both ends are chosen.
        if (from.reg == to.reg)
          arcs.emplace_back (to.index, from.index, cost);
        else
          gains[from.index] += cost;
      }
  for (auto [from, to, cost] : arcs)
    choice.add_arc (from, to, cost);
  for (size_t node = 0; node < gains.size (); node++)
    choice.set_gain (int (node), gains[node]);
  m_steps.spend (int64_t (gains.size ()));
  choice.solve (m_steps);

  expansion result;
  if (m_steps.is_spent ())
    return result;
  for (int p : own.pieces)
    if (const piece &part = m_pieces[p];
        part.reg != reg && choice.is_chosen (part.index))
      {
        result.parts.push_back (p);
        result.gain += gains[part.index];
      }
  for (auto [from, to, cost] : arcs)
    result.gain -= choice.is_chosen (from) && !choice.is_chosen (to) ? cost : 0;
  return result;
}

// Tries each register that one of VALUE's copies is from or to.
void
coalescer::move_parts (int value)
{
  register_set wanted = 0;
  for (int p : m_all.ranges[value].pieces)
    if (const piece &part = m_pieces[p]; part.reg != none)
      m_file.for_each_copy_edge (
          p,
          [&] (const copy_edge &next)
            {
              if (int reg = m_file.wanted_by (next);
                  reg != none && reg != part.reg)
                wanted |= m_file.usable (part, m_file.free ()) & only (reg);
            });
  for (int reg = 0; reg < m_all.code.registers; reg++)
    if (has (wanted, reg) && !m_file.has_price (reg))
      m_file.put (expand (value, reg, m_file.free ()).parts, reg);
}

// Saves one more register, if VALUE then saves more than that in copies.
void
coalescer::add_register (int value)
{
  const frame_rules &rules = m_all.code.frame;
  int64_t copies = 0,
          price = rules.prologues * rules.save_cost / rules.save_width;
  register_set unused = 0;
  for (int l : m_all.ranges[value].links)
    if (const link &joint = m_all.links[l]; m_all.copies (joint))
      {
        int slot = m_pieces[joint.to].first;
        copies += joint.cost_of (copy_cost);
        unused
            |= (m_file.spare ()[slot] | m_file.free ()[slot]) & rules.preserved;
      }
  int reg = 0;
  while (reg < m_all.code.registers
         && (!has (unused, reg) || m_file.is_used (reg)))
    reg++;
  if (copies <= price || reg == m_all.code.registers)
    return;
  std::vector<register_set> free = m_file.free ();
  std::transform (free.begin (), free.end (), m_file.spare ().begin (),
                  free.begin (), std::bit_or ());
  m_steps.spend (int64_t (free.size ()) / 16);
  if (expansion best = expand (value, reg, free); best.gain > price)
    {
      m_file.save (reg);
      m_file.put (best.parts, reg);
    }
}

} // namespace

void
coalesce (const layout &all, register_file &file, const std::vector<int> &order,
          budget &steps)
{
  coalescer pass (all, file, steps);
  for (int round = 0; round < rounds; round++)
    {
      pass.move_webs (order);
      for (int value = 0;
           value < int (all.ranges.size ()) && !steps.is_spent (); value++)
        {
          pass.move_parts (value);
          pass.add_register (value);
        }
    }
}

} // namespace snug::sched::ranges
