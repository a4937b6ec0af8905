// The function as seen from the bank: steps that read and write lanes, where
// each lane is live, and which lanes hold equal values.

#ifndef SNUG_PLUGIN_VECTOR_LANES_FLOW_H
#define SNUG_PLUGIN_VECTOR_LANES_FLOW_H

#include "plugin/vector/lanes/isolation.h"
#include "sched/colour/disjoint-sets.h"

namespace snug::lanes
{

// Why a region must be left to GCC, and the insn to blame if there is one.
struct obstacle
{
  const char *reason;
  rtx_insn *insn;
};

inline constexpr char live_across_call[] = "a vector is live across a call";

struct operand
{
  int lane;
  int count;
  bool is_def;
  machine_mode mode;
  rtx *place;
  register_set starts;
  // Bit I: is lane LANE + I still needed after the step?
  unsigned int live_after = 0;
  // Whether PLACE names only a part of the lane.
  bool is_partial = false;
};

// An insn is one step, except that each member or part of a copy is a step, and
// that a tied or early output goes to new lanes from which a step copies it.
struct step
{
  enum kind_type
  {
    operation,
    copy,     // Operand 0 receives operand 1.
    constant, // An operation that can go if its result is not needed.
    isolated, // An operation that is left to IRA.
    undefine  // A clobber of a pseudo, or a copy or constant that is dead.
  };

  kind_type kind;
  rtx_insn *insn;
  std::vector<operand> operands;
  int special_output = -1;
  bool is_early_clobber = false;
  std::vector<tie> ties = {};
  // Pairs of operands that may share no register, even if their values are
  // equal.
  std::vector<std::pair<int, int>> apart = {};
};

struct block
{
  basic_block bb = nullptr;
  std::vector<step> steps;
  // The lanes that hold something needed, and a number for each value.
  std::vector<int> live_in, values_in;
  std::vector<rtx> foreign_operands;
  register_set foreign_class = ~0U;
  // The most registers that IRA needs for one insn.
  int reserve = 0;
  std::optional<obstacle> first_obstacle;

  void refuse (const char *reason, rtx_insn *insn)
  {
    if (!first_obstacle)
      first_obstacle = { reason, insn };
  }
};

// The lanes that are live at one point of a block, and their values.
class cursor
{
public:
  explicit cursor (const lane_numbers &numbers)
      : m_numbers (numbers), m_value (numbers.size (), -1)
  {
  }
  // Goes to the start of WHERE, and from there past one step at a time.
  void start (const block &where);
  void advance (const step &next);

  const std::vector<int> &live () const { return m_live; }
  // Lanes with equal values can share a register.  Negative if not live.
  int value (int lane) const { return m_value[lane]; }

private:
  void set (int lane, int value);

  const lane_numbers &m_numbers;
  std::vector<int> m_value, m_live;
  int m_next_value = 0;
};

class flow
{
public:
  // Returns false if the function is past the size limit.
  bool analyze ();

  lane_numbers numbers;
  // By block index.
  std::vector<block> blocks;
  // Sets of blocks, in reverse postorder, that no pseudo is live between.
  std::vector<std::vector<block *>> regions;

private:
  void add_steps (block &where, rtx_insn *insn);
  bool add_isolated (block &where, rtx_insn *insn,
                     const std::vector<reference> &references);
  void add_copies (block &where, const step &whole);
  void find_parts ();
  machine_mode piece_of (const step &copy) const;
  void find_live_lanes ();
  void find_values ();
  void find_regions ();

  std::vector<basic_block> m_order;
  // For the first lane of a group: the smallest part that is set on its own.
  std::map<int, machine_mode> m_part_mode;
};

} // namespace snug::lanes

#endif
