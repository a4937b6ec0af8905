#include "sched/order/greedy.h"

#include "sched/pressure.h"

#include <algorithm>

namespace snug::sched
{
namespace
{

// One sweep over GUIDE, from the top or from the bottom.  DIRECTION tracks the
// live values, and names the nodes that a placement might have made cheap.
template <typename Direction>
order
sweep (const region &block, const order &guide, Direction direction)
{
  std::vector<size_t> waiting;
  for (const node &item : block.nodes)
    waiting.push_back (Direction::blockers (item).size ());
  std::vector<char> placed (guide.size ());
  std::vector<int> work;
  order result;
  auto place = [&] (int n)
    {
      placed[n] = true;
      result.push_back (n);
      direction.place (n, work);
      for (const edge &next : Direction::followers (block.nodes[n]))
        if (--waiting[next.node] == 0)
          work.push_back (next.node);
    };
  for (int next : guide)
    {
      if (!placed[next])
        place (next);
      while (!work.empty ())
        {
          int n = work.back ();
          work.pop_back ();
          if (!placed[n] && waiting[n] == 0 && direction.is_free (n))
            place (n);
        }
    }
  return result;
}

// True if EFFECT raises no bank's pressure, and lowers one unless TIES are
// fine.
bool
is_gain (const pressure &effect, bool ties)
{
  auto [least, most] = std::minmax_element (effect.begin (), effect.end ());
  return *most <= 0 && (ties || *least < 0);
}

class downward
{
public:
  explicit downward (const region &block) : m_block (block)
  {
    for (const value &item : block.values)
      m_uses_left.push_back (item.users.size () + item.live_out);
  }

  static const std::vector<edge> &blockers (const node &item)
  {
    return item.preds;
  }
  static const std::vector<edge> &followers (const node &item)
  {
    return item.succs;
  }

  void place (int n, std::vector<int> &work)
  {
    for (int v : m_block.nodes[n].uses)
      if (--m_uses_left[v] == 1)
        work.insert (work.end (), m_block.values[v].users.begin (),
                     m_block.values[v].users.end ());
  }

  bool is_free (int n) const
  {
    pressure effect{};
    for (int v : m_block.nodes[n].defs)
      effect[m_block.values[v].bank] += m_block.values[v].width;
    for (int v : m_block.nodes[n].uses)
      if (m_uses_left[v] == 1)
        effect[m_block.values[v].bank] -= m_block.values[v].width;
    return is_gain (effect, !m_block.nodes[n].steps);
  }

private:
  const region &m_block;
  std::vector<size_t> m_uses_left;
};

class upward
{
public:
  explicit upward (const region &block) : m_block (block), m_live (block) {}

  static const std::vector<edge> &blockers (const node &item)
  {
    return item.succs;
  }
  static const std::vector<edge> &followers (const node &item)
  {
    return item.preds;
  }

  void place (int n, std::vector<int> &work)
  {
    for (int v : m_block.nodes[n].uses)
      if (!m_live.is_live (v))
        work.insert (work.end (), m_block.values[v].users.begin (),
                     m_block.values[v].users.end ());
    m_live.place (n);
  }

  bool is_free (int n) const { return is_gain (m_live.effect_of (n), true); }

private:
  const region &m_block;
  pressure_tracker m_live;
};

} // namespace

order
hoist_killers (const region &block, const order &guide)
{
  return sweep (block, guide, downward (block));
}

order
sink_starters (const region &block, const order &guide)
{
  order result
      = sweep (block, order (guide.rbegin (), guide.rend ()), upward (block));
  std::reverse (result.begin (), result.end ());
  return result;
}

} // namespace snug::sched
