// A small seeded generator (SplitMix64, by Steele, Lea and Flood).  The
// standard distributions differ between C++ libraries, and snug's output must
// not.

#ifndef SNUG_SCHED_RANDOM_H
#define SNUG_SCHED_RANDOM_H

#include <cstdint>

namespace snug::sched
{

class random_source
{
public:
  explicit random_source (uint64_t seed) : m_state (seed) {}

  uint64_t next ()
  {
    uint64_t bits = m_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // A number from 0 to BOUND - 1.
  int below (int bound)
  {
    return static_cast<int> (((next () >> 32) * bound) >> 32);
  }

private:
  uint64_t m_state;
};

} // namespace snug::sched

#endif
