// A whole function, as far as one bank of registers is concerned.
//
// Time runs in slots.  A block has one for its entry, two for each instruction,
// and one for its exit:
//
//   entry | read 0  write 0 | read 1  write 1 | exit
//         ^                 ^                 ^     code can be added here

#ifndef SNUG_SCHED_RANGES_PROGRAM_H
#define SNUG_SCHED_RANGES_PROGRAM_H

#include <cstdint>
#include <vector>

namespace snug::sched::ranges
{

// A bit for each register of the bank.  Lower ones are preferred.
using register_set = uint32_t;
constexpr int max_registers = 32;
constexpr register_set any_register = ~register_set{ 0 };
constexpr int none = -1;

inline bool
has (register_set set, int reg)
{
  return (set >> reg & 1) != 0;
}

inline register_set
only (int reg)
{
  return register_set{ 1 } << reg;
}

inline int
count_of (register_set set)
{
  return __builtin_popcount (set);
}

// What one run of an instruction costs.
constexpr int load_cost = 10, store_cost = 10, copy_cost = 5, jump_cost = 6;
constexpr int64_t max_frequency = 1 << 20;

struct value
{
  int load_cost = ranges::load_cost;
  // It can be had again without ever being stored, as a constant can.
  bool is_rematerializable = false;
};

// All that one instruction does to one value.  One that it neither reads nor
// writes stands for a register that it needs beside its inputs.
struct reference
{
  int value;
  bool reads = false, writes = false;
  register_set allowed = any_register;
  // The cost of working on the value's spill slot instead, if the instruction
  // can.
  int memory_cost = none;
  // A result that is written before the inputs are read, or an input that is
  // read after the results are written.
  bool overlaps = false;

  bool is_plain_write () const { return writes && !reads && !overlaps; }
};

// Unless VALUE is in the register of OTHER, or else in REG, the instruction
// needs a copy.
struct hint
{
  int value, other, reg;
  int cost = copy_cost;
};

struct instruction
{
  int block;
  std::vector<reference> references;
  std::vector<hint> hints;
  int latency = 1;
  // It only copies one value to another.
  bool is_copy = false;
  bool is_call = false;
  // It only loads or stores one value.
  bool is_memory_move = false;
  // It is one quick operation on one value, which can run again elsewhere.
  bool is_cheap = false, clobbers_flags = false;

  const reference *find (int value) const
  {
    for (const reference &next : references)
      if (next.value == value)
        return &next;
    return nullptr;
  }
};

struct block
{
  // Its instructions.
  int first = 0, end = 0;
  int64_t frequency = 1;
  // Nothing can follow its last instruction.
  bool ends_in_jump = false;
  // Indexes of edges.
  std::vector<int> in, out;
  int dominator = none;
  // How often it is entered, other than from the blocks that it dominates.
  int64_t entries = 1;
  // It runs before the prologue, unless it uses a saved register or a slot.
  bool is_frameless = false;
};

struct edge
{
  int from, to;
  int64_t frequency = 1;
  // Can code be added on it, and would that need a jump of its own?
  bool is_open = true, needs_jump = false;
};

struct frame_rules
{
  // The registers that a function must save to use them, those of them that
  // calls preserve, and those that this one saves anyway.
  register_set saved = 0, preserved = 0, paid_for = 0;
  // One save with its restore, and how many registers share it.
  int save_cost = load_cost + store_cost, save_width = 1;
  // The rest of the prologue and the epilogue, and what any spill adds to it.
  int frame_cost = 0, first_slot_cost = 0;
  // Can a save run later than the prologue?
  bool saves_separately = false;
  // May a spill take the place of a save?  It is often longer.
  bool trades_saves = true;
  // How often the function is called, and how often its prologue runs.
  int64_t calls = 1, prologues = 1;
};

struct program
{
  int entry_slot (int b) const { return 2 * (blocks[b].first + b); }
  int exit_slot (int b) const { return 2 * (blocks[b].end + b) + 1; }
  // The slot for writing is the next.
  int read_slot (int i) const { return 2 * (i + instructions[i].block) + 1; }
  int slots () const
  {
    return int (2 * (instructions.size () + blocks.size ()));
  }

  void drop_fast_paths ()
  {
    for (block &next : blocks)
      next.is_frameless = false;
    frame.prologues = frame.calls;
  }

  void add_edge (const edge &next)
  {
    blocks[next.from].out.push_back (int (edges.size ()));
    blocks[next.to].in.push_back (int (edges.size ()));
    edges.push_back (next);
  }

  std::vector<value> values;
  std::vector<instruction> instructions;
  std::vector<block> blocks;
  std::vector<edge> edges;
  // For each slot, the registers that nothing else occupies or clobbers.
  std::vector<register_set> available;
  // For each slot, whether the flags are live.
  std::vector<bool> needs_flags;
  int registers = 0;
  int issue_width = 1;
  // Those that make an instruction shorter.
  register_set short_registers = 0;
  // As a frequency, what an instruction costs by taking room.
  int64_t room = 0;
  // The blocks, each after its dominator.
  std::vector<int> order;
  frame_rules frame;
};

// What an allocation adds to a program, weighted by frequency.
struct costs
{
  // Loads and stores, and the saves of registers.
  int64_t spills = 0;
  int64_t copies = 0;
};

// Steps that the solvers may still take.  It keeps quadratic cases short.
class budget
{
public:
  explicit budget (int64_t steps) : m_left (steps) {}
  void spend (int64_t steps) { m_left -= steps; }
  // For work that would take too much memory.
  void exhaust () { m_left = -1; }
  bool is_spent () const { return m_left < 0; }
  int64_t left () const { return m_left; }

private:
  int64_t m_left;
};

} // namespace snug::sched::ranges

#endif
