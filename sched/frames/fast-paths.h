// Chooses the blocks of a function that are to run without a frame.
//
//      A                A            B needs the frame.  A and C are "fast",
//      | \              | \          since they lie on a path from the entry to
//      |  B     =>      |  B         the exit that needs none.  C also follows
//      | /              |  |         B, so it is copied.  B is a "slow entry":
//      C                C' C         the prologue has to come before it.

#ifndef SNUG_SCHED_FRAMES_FAST_PATHS_H
#define SNUG_SCHED_FRAMES_FAST_PATHS_H

#include <cstdint>
#include <optional>
#include <vector>

namespace snug::sched::frames
{

// Probabilities, and how often a block runs in one call, are parts of this.
constexpr int64_t always = 1 << 16;
// What a slow entry adds: a prologue, and moves into the registers that it
// saves.
constexpr int entry_insns = 5;
// In place of a block.
constexpr int function_exit = -1;

struct edge
{
  int to;
  int64_t probability;
};

struct block
{
  std::vector<edge> out;
  bool needs_frame = true, can_copy = false;
  int insns = 0;
};

// In reverse postorder.
using graph = std::vector<block>;

struct fast_paths
{
  std::vector<bool> is_fast, is_copied;
  std::vector<int> slow_entries;
  // The probability that a call runs only fast blocks.
  int64_t probability = 0;
  // The instructions that the function gains.
  int growth = 0;
};

// How often each block runs before a call has left the blocks that are AMONG.
std::vector<int64_t> visits (const graph &code, const std::vector<bool> &among);

// The paths that are worth most, if any are worth their growth.  WORTH is the
// growth that would be fair if they took every call.
std::optional<fast_paths> choose (const graph &code, int worth,
                                  int max_entries);

} // namespace snug::sched::frames

#endif
