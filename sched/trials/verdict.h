// What a function's allocated code costs, and when one code beats another.

#ifndef SNUG_SCHED_TRIALS_VERDICT_H
#define SNUG_SCHED_TRIALS_VERDICT_H

#include <cstdint>

namespace snug::sched::trials
{

struct tally
{
  int64_t instructions = 0, spills = 0, copies = 0;
};

// A trial hands this over as plain bytes.
struct measurement
{
  // Each instruction once, and as often as its block runs.
  tally written, executed;
  // Weighted in the same way.
  int64_t ticks = 0;
  // The weight of the function's entry.
  int64_t calls = 1;
  int64_t code_bytes = 0, frame_bytes = 0;
  bool is_for_size = false;
};

// In weighted ticks, or in bytes if CODE is for size.
int64_t cost_of (const measurement &code);

// Should CODE take the place of BEST, which is STOCK or has beaten it?
bool displaces (const measurement &code, const measurement &best,
                const measurement &stock);

// Could fewer spills make other code clearly cheaper than CODE?
bool spills_matter (const measurement &code);

} // namespace snug::sched::trials

#endif
