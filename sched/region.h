// A region is one basic block as the scheduler sees it: a dependence graph, the
// values that flow through it, and the machine that will run it.

#ifndef SNUG_SCHED_REGION_H
#define SNUG_SCHED_REGION_H

#include <array>
#include <string>
#include <vector>

namespace snug::sched
{

// Costs are integers, so that every host agrees on them.  This is the number
// of units in one cycle, and in one spill instruction.
constexpr int cost_unit = 16;

constexpr int max_banks = 4;

// A class of registers that values compete for.
struct bank
{
  std::string name;
  int registers = 0;
  // How many of them survive a call.
  int preserved = 0;
  // True for FP and vector registers.
  bool floating = false;
  // How many of them go to reloads and to gaps in the allocator's packing.
  int reserved = 0;
  // The function saves this many for other reasons, or need not save them.
  int paid_for = 0;
  // What saving and restoring one more costs, for one run of this block.
  int save_cost = 0;

  int usable () const { return registers - reserved; }
};

// The kinds of execution unit.
enum pipe
{
  integer_pipe,
  floating_pipe,
  memory_pipe,
  pipe_count
};

struct core
{
  int issue_width = 1;
  // How many instructions can be in flight; 0 for an in-order core.
  int window = 0;
  std::array<int, pipe_count> pipes = { 1, 1, 1 };
};

// What the register allocator keeps or spills as a whole.
struct variable
{
  enum kind_type
  {
    ordinary,
    // Can be recomputed, so it needs no stack slot.
    constant,
    // A hard register, which cannot be spilled.
    fixed
  };

  int bank = 0;
  // Registers needed: more than 1 for pairs, tuples and groups.
  int width = 1;
  kind_type kind = ordinary;
  // What spilling it would cost besides this block's loads and stores, for one
  // run of the block.  Most of that is in other blocks.
  int outside_cost = 0;
  // True if splitting may take its register for a while, and give it back
  // before the block ends.  Only for an ordinary variable of width 1.
  bool borrowable = false;
};

// The contents of a variable from one definition to its last use.
struct value
{
  int variable = 0;
  bool live_out = false;

  // Filled in by region::link.  A value without a definition is live on entry.
  int def = -1;
  std::vector<int> users;
  int bank = 0;
  int width = 1;
};

struct edge
{
  int node = 0;
  int latency = 0;
  // True if a result flows along the edge, and not just an ordering.
  bool data = false;
};

// An instruction, or several that must stay adjacent.
struct node
{
  enum kind_type
  {
    plain,
    load,
    store,
    call,
    copy,
    from_hard_register,
    to_hard_register
  };

  // The compiler's name for it, for dumps.
  int id = 0;
  // Its place before any scheduling: lower comes first.
  int input_rank = 0;
  kind_type kind = plain;
  pipe unit = integer_pipe;
  // Issue slots; 0 for a marker that emits no code.
  int size = 1;
  int latency = 1;
  // Values, each at most once.
  std::vector<int> defs, uses;
  // If not empty, the result takes the register of one of these uses.
  std::vector<int> overwrites;
  std::vector<edge> preds;

  // Filled in by region::link.  Depth and height are the longest paths from
  // the top to its start, and from its start to the start of a last node.
  std::vector<edge> succs;
  int depth = 0;
  int height = 0;
  // True if it advances a variable for the next block or iteration.  Strategies
  // leave these late, so that what derives from the old value can be
  // rematerialized.
  bool steps = false;
};

// Node numbers from first to last.
using order = std::vector<int>;

struct region
{
  std::string name;
  // How often it runs, relative to 10000 for the function's hottest block.
  int frequency = 1;
  // True if the block branches back to itself.
  bool loops = false;
  // True if its live ranges will be split (splits.h) once it has its order.
  bool splits = false;
  core cpu;
  std::vector<bank> banks;
  std::vector<variable> variables;
  std::vector<value> values;
  // In the order that the compiler has now, so every edge points forward.
  std::vector<node> nodes;

  int size () const { return static_cast<int> (nodes.size ()); }

  // Derives the remaining fields.  Call it once, when the rest is complete.
  void link ();
};

// The inverse of SEQUENCE: the place of each node.
std::vector<int> positions_in (const order &sequence);

// For each value, the node that next writes its variable, or the region's size.
std::vector<int> next_writes (const region &block);

} // namespace snug::sched

#endif
