// Models how long the blocks of a whole function take, once it has its
// registers and its final order.

#ifndef SNUG_SCHED_TRIALS_TIMING_H
#define SNUG_SCHED_TRIALS_TIMING_H

#include "sched/pipeline.h"

namespace snug::sched::trials
{

// An instruction, or its load or store.
struct operation
{
  // A branch takes none.
  std::optional<pipe> unit;
  // False for the further parts of an instruction.
  bool takes_slot = true;
  // All that came before a call has finished when it returns.
  bool is_call = false;
  int latency = 1;
  // Registers and stack slots, numbered from 0.
  std::vector<int> reads, writes;
};

struct timed_block
{
  std::vector<operation> operations;
  // The index of the block that most often runs before it, or -1.
  int predecessor = -1;
};

// The ticks that one run of each block adds.  A block starts with the pipeline
// as its predecessor left it, so a loop pays for its recurrences.  BLOCKS
// should be in reverse postorder.
std::vector<int64_t> time_blocks (const std::vector<timed_block> &blocks,
                                  const core &cpu, int locations);

} // namespace snug::sched::trials

#endif
