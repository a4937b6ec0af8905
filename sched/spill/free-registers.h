#ifndef SNUG_SCHED_SPILL_FREE_REGISTERS_H
#define SNUG_SCHED_SPILL_FREE_REGISTERS_H

#include "sched/pressure.h"

#include <algorithm>
#include <cstdint>

namespace snug::sched
{

// The free registers of one bank at each point.  Whole chunks of points are
// updated at once, which keeps long live ranges cheap.
class free_registers
{
public:
  explicit free_registers (std::vector<int> counts)
      : m_count (std::move (counts)),
        m_chunks (m_count.size () / chunk_size + 1)
  {
    m_count.resize (m_chunks.size () * chunk_size, INT32_MAX / 2);
    for (size_t c = 0; c < m_chunks.size (); c++)
      refresh (static_cast<int> (c));
  }

  bool has (live_range range, int width) const
  {
    for (int point = range.first; point <= range.last;)
      {
        const chunk &part = m_chunks[point / chunk_size];
        int next = (point / chunk_size + 1) * chunk_size;
        int needed = width + part.taken;
        if (part.least < needed)
          for (int end = std::min (next - 1, range.last); point <= end; point++)
            if (m_count[point] < needed)
              return false;
        point = next;
      }
    return true;
  }

  void take (live_range range, int width)
  {
    for (int point = range.first; point <= range.last;)
      {
        chunk &part = m_chunks[point / chunk_size];
        int end
            = std::min ((point / chunk_size + 1) * chunk_size - 1, range.last);
        if (end - point + 1 == chunk_size)
          part.taken += width;
        else
          for (; point <= end; point++)
            part.least = std::min (part.least, m_count[point] -= width);
        point = end + 1;
      }
  }

private:
  static constexpr int chunk_size = 32;

  struct chunk
  {
    // The least count in the chunk, and what to subtract from all of them.
    int least = 0;
    int taken = 0;
  };

  void refresh (int c)
  {
    auto first = m_count.begin () + c * chunk_size;
    m_chunks[c].least = *std::min_element (first, first + chunk_size);
  }

  std::vector<int> m_count;
  std::vector<chunk> m_chunks;
};

} // namespace snug::sched

#endif
