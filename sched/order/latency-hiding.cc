#include "sched/order/latency-hiding.h"

#include "sched/order/cycle-model.h"
#include "sched/pressure.h"

#include <algorithm>

namespace snug::sched
{
namespace
{

class stall_filler
{
public:
  stall_filler (const region &block, const order_profile &guide,
                const std::vector<char> &in_memory, fill_limits limits);
  order run ();

private:
  pressure effect_of (int n) const;
  bool fits (const pressure &effect, const pressure &peak) const;
  int pick (int place) const;

  const region &m_block;
  const std::vector<char> &m_in_memory;
  fill_limits m_limits;
  order m_order;
  // The pressure at each point; never too low.
  std::vector<pressure> m_level;
  std::vector<int> m_waiting, m_uses_left;
  // Even a core that reorders gains from an order that would not stall without.
  region_timer m_timer;
};

stall_filler::stall_filler (const region &block, const order_profile &guide,
                            const std::vector<char> &in_memory,
                            fill_limits limits)
    : m_block (block), m_in_memory (in_memory), m_limits (limits),
      m_order (guide.sequence),
      m_level (
          pressure_profile (block, guide.sequence, guide.position, in_memory)),
      m_timer (block, { block.cpu.issue_width, 0, block.cpu.pipes })
{
  for (const node &item : block.nodes)
    m_waiting.push_back (static_cast<int> (item.preds.size ()));
  for (const value &item : block.values)
    m_uses_left.push_back (static_cast<int> (item.users.size ())
                           + item.live_out);
}

pressure
stall_filler::effect_of (int n) const
{
  pressure effect{};
  for (int v : m_block.nodes[n].defs)
    effect[m_block.values[v].bank] += m_block.values[v].width;
  for (int v : m_block.nodes[n].uses)
    if (const value &item = m_block.values[v];
        m_uses_left[v] == 1 && !m_in_memory[item.variable])
      effect[item.bank] -= item.width;
  return effect;
}

bool
stall_filler::fits (const pressure &effect, const pressure &peak) const
{
  for (size_t b = 0; b < m_block.banks.size (); b++)
    if (effect[b] > 0
        && peak[b] + effect[b] + m_limits.reserve > m_block.banks[b].usable ())
      return false;
  return true;
}

// Returns the place of the node that should go to PLACE.
int
stall_filler::pick (int place) const
{
  auto rank = [&] (int n)
    { return std::pair (m_timer.start_time (n), -m_block.nodes[n].height); };
  int best = place;
  auto best_rank = rank (m_order[place]);
  pressure peak = m_level[place];
  for (int other = place + 1;
       other < std::min (place + m_limits.lookahead, m_block.size ()); other++)
    {
      for (int b = 0; b < max_banks; b++)
        peak[b] = std::max (peak[b], m_level[other][b]);
      int n = m_order[other];
      if (m_waiting[n] == 0 && m_block.nodes[n].size > 0
          && !m_block.nodes[n].steps && rank (n) < best_rank
          && fits (effect_of (n), peak))
        {
          best = other;
          best_rank = rank (n);
        }
    }
  return best;
}

order
stall_filler::run ()
{
  for (int place = 0; place < m_block.size (); place++)
    {
      int from = pick (place), n = m_order[from];
      pressure effect = effect_of (n);
      for (int moved = from; moved > place; moved--)
        {
          m_order[moved] = m_order[moved - 1];
          for (int b = 0; b < max_banks; b++)
            m_level[moved][b] = m_level[moved - 1][b] + effect[b];
        }
      m_order[place] = n;
      m_timer.issue (n);
      for (int v : m_block.nodes[n].uses)
        m_uses_left[v]--;
      for (const edge &succ : m_block.nodes[n].succs)
        m_waiting[succ.node]--;
    }
  return std::move (m_order);
}

} // namespace

order
hide_latency (const region &block, const order_profile &guide,
              const std::vector<char> &in_memory, fill_limits limits)
{
  return stall_filler (block, guide, in_memory, limits).run ();
}

} // namespace snug::sched
