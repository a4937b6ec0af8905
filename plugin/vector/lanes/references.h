// Finds the registers of the bank, hard or pseudo, that an insn mentions.

#ifndef SNUG_PLUGIN_VECTOR_LANES_REFERENCES_H
#define SNUG_PLUGIN_VECTOR_LANES_REFERENCES_H

#include "plugin/vector/lanes/bank.h"
#include "plugin/rtl/operands.h"

namespace snug::lanes
{

// A lane is as much of a register as one hard register holds.  A span is some
// lanes in a row: of one pseudo, or of the bank itself if REGNO is hard_lanes.
struct span
{
  static constexpr unsigned int hard_lanes = 0;

  unsigned int regno = hard_lanes;
  int first = 0;
  int count = 0;

  bool is_hard () const { return regno == hard_lanes; }
};

struct reference : span
{
  rtx *place = nullptr;
  bool is_def = false;
  // False if the reference cannot be replaced by whole hard registers.
  bool is_simple = true;
};

// How many hard registers a value of MODE takes.
int lane_count (machine_mode mode);
// The least number of bytes in a lane of MODE.
int lane_bytes (machine_mode mode);
// Is MODE of the bank, and made of several members?
bool is_tuple_mode (machine_mode mode);
// How many moves copy a value of MODE?
int member_count (machine_mode mode);

// Does REF name whole registers that are part of one vector, as of an LMUL
// group?
bool is_part_of_group (const reference &ref);

// The registers of the bank that the current function must save to use.
register_set callee_saved ();

// Those in which CALL preserves a value of MODE.
register_set preserved_by (const rtx_insn *call, machine_mode mode);

// Does the current function have, or did it have, a pseudo of a tuple mode?
bool has_tuple_pseudos ();

// The references under PLACE or in INSN, in the order of the pattern.
std::vector<reference> find_references (rtx *place);
std::vector<reference> find_references (rtx_insn *insn);

// Does INSN set a pseudo of the bank to a vector, and not to a scalar?
bool sets_vector_pseudo (rtx_insn *insn);

// The set that copies a register of the bank to another, if INSN is only that.
// REFERENCES are those of INSN: then the destination, and the source.
rtx copy_set (rtx_insn *insn, const std::vector<reference> &references);

// Does INSN do nothing but set a whole pseudo of the bank, without throwing?
bool is_movable_set (rtx_insn *insn);
// Can such an insn, MOVER, move down past INSN?  Needs alias analysis.
bool can_move_past (rtx_insn *mover, rtx_insn *insn);

// The size limit: a product of blocks and lanes.
constexpr int64_t max_block_lanes = 4000000;

// Gives each lane of the function a number.  The hard registers come first.
class lane_numbers
{
public:
  // The number of the first lane of WHERE.
  int operator() (const span &where);
  // Numbers COUNT lanes that belong to no register yet.
  int add (int count);
  int size () const { return m_index.size (); }
  // The place of LANE in its register.
  int index (int lane) const { return m_index[lane]; }
  // The mode of the pseudo that LANE belongs to, if there is one.
  machine_mode mode (int lane) const { return m_mode[lane]; }

private:
  std::vector<int> m_first = std::vector<int> (max_reg_num (), -1);
  std::vector<int> m_index = std::vector<int> (bank_size, 0);
  std::vector<machine_mode> m_mode
      = std::vector<machine_mode> (bank_size, VOIDmode);
};

} // namespace snug::lanes

#endif
