#include "sched/pressure.h"

#include <algorithm>

namespace snug::sched
{

live_range
range_of (const value &item, const std::vector<int> &position)
{
  int first = item.def < 0 ? 0 : position[item.def] + 1;
  if (item.live_out)
    return { first, static_cast<int> (position.size ()) };
  int last = first;
  for (int user : item.users)
    last = std::max (last, position[user]);
  return { first, last };
}

pressure
with_clobbers (const region &block, const node &item, pressure level)
{
  if (item.kind != node::call)
    return level;
  // The results arrive in registers that the call clobbers.
  pressure results{};
  for (int v : item.defs)
    results[block.values[v].bank] += block.values[v].width;
  for (size_t b = 0; b < block.banks.size (); b++)
    level[b] += std::max (0, block.banks[b].usable () - block.banks[b].preserved
                                 - results[b]);
  return level;
}

std::vector<pressure>
pressure_profile (const region &block, const order &sequence,
                  const std::vector<int> &position,
                  const std::vector<char> &in_memory)
{
  std::vector<pressure> profile (sequence.size () + 2);
  for (const value &item : block.values)
    {
      if (!in_memory.empty () && in_memory[item.variable])
        continue;
      live_range range = range_of (item, position);
      profile[range.first][item.bank] += item.width;
      profile[range.last + 1][item.bank] -= item.width;
    }
  profile.pop_back ();
  for (size_t point = 1; point < profile.size (); point++)
    for (int b = 0; b < max_banks; b++)
      profile[point][b] += profile[point - 1][b];
  for (size_t place = 0; place < sequence.size (); place++)
    profile[place + 1] = with_clobbers (block, block.nodes[sequence[place]],
                                        profile[place + 1]);
  return profile;
}

pressure
peak_of (const std::vector<pressure> &profile)
{
  pressure peak{};
  for (const pressure &point : profile)
    for (int b = 0; b < max_banks; b++)
      peak[b] = std::max (peak[b], point[b]);
  return peak;
}

order_profile::order_profile (const region &block, order of)
    : sequence (std::move (of)), position (positions_in (sequence)),
      levels (pressure_profile (block, sequence, position)),
      peak (peak_of (levels))
{
}

pressure_tracker::pressure_tracker (const region &block)
    : m_block (block), m_live (block.values.size ())
{
  for (size_t v = 0; v < block.values.size (); v++)
    if (block.values[v].live_out)
      {
        m_live[v] = true;
        m_current[block.values[v].bank] += block.values[v].width;
      }
}

pressure
pressure_tracker::effect_of (int n) const
{
  pressure effect{};
  for (int v : m_block.nodes[n].defs)
    if (m_live[v])
      effect[m_block.values[v].bank] -= m_block.values[v].width;
  for (int v : m_block.nodes[n].uses)
    if (!m_live[v])
      effect[m_block.values[v].bank] += m_block.values[v].width;
  return effect;
}

void
pressure_tracker::place (int n)
{
  pressure effect = effect_of (n);
  for (int b = 0; b < max_banks; b++)
    m_current[b] += effect[b];
  for (int v : m_block.nodes[n].defs)
    m_live[v] = false;
  for (int v : m_block.nodes[n].uses)
    m_live[v] = true;
}

} // namespace snug::sched
