// Runs the instructions of one block on symbolic values.

#ifndef SNUG_PLUGIN_CHECK_EVALUATOR_H
#define SNUG_PLUGIN_CHECK_EVALUATOR_H

#include "plugin/rtl/alias.h"
#include "plugin/rtl/effects.h"
#include "plugin/check/values.h"

namespace snug::rtl
{

// A register is a row of cells, each of which holds one value.
int cell_size (machine_mode mode);
// In a register.  A length that varies at run time is taken at twice its
// minimum.
int size_in_bytes (machine_mode mode);
// How many cells of each of its registers does the REG X take?
int cells_in (const_rtx x);

// An instruction as it was at some time.
struct seen_insn
{
  // PATTERN is INSN's, or a copy of it.
  seen_insn (rtx_insn *of, rtx pattern);

  rtx_insn *insn;
  // The pattern, or the target's plainer form of it.
  rtx meaning;
  effects hidden;
  bool is_barrier = false;
};

// One access that an evaluator has made.
struct timed_access : access
{
  // How many events came before it.  An event is an instruction that writes
  // memory, or that other accesses cannot pass for another reason.
  int time;
  // The term for its address.
  int address;
  bool is_new;
  bool exceeds_mem;
};

// What one instruction would do.
struct step
{
  struct operand
  {
    rtx x;
    row values;
  };

  // A term over everything that it reads.
  value inputs;
  // Its registers and memory operands in the order of the pattern, its results,
  // and the registers that it clobbers.
  std::vector<operand> reads, writes;
  std::vector<rtx> clobbers;
  // Its range in the list of accesses.
  int first_access = 0, end_access = 0;
  // Does it do more than copy or clobber registers and snug's own slots?
  bool computes = false;
  bool is_event = false;
  // Can its arithmetic trap, set flags, or depend on a rounding mode?
  bool is_sensitive = false;
  const char *problem = nullptr;
};

class evaluator
{
public:
  // Evaluators that are to be compared share TABLE and ACCESSES.  The registers
  // in UNDEFINED start so, and the others with a term of their own.
  evaluator (value_table &table, std::vector<timed_access> &accesses,
             bool runs_new_code, const_bitmap undefined);

  // Finds what INSN would do.  The result lasts until the next call.
  step &evaluate (const seen_insn &insn);
  // Carries out that result, and returns it.
  const step &apply ();

  // The values in the REG or SUBREG X.
  row read (rtx x);
  value cell (unsigned int regno, int index);
  // Fills a register, and leaves any further cells undefined.
  void set (unsigned int regno, row cells) { set (regno, { cells, {} }); }
  int cells_set_in (unsigned int regno);

  // The registers that have been set, in that order.
  const std::vector<unsigned int> &written () const { return m_written; }
  int time () const { return m_time; }
  int barriers_passed () const { return m_barriers; }

private:
  struct contents
  {
    row cells;
    // The further cells are consecutive parts of this.
    value rest;
    bool is_written = false;
  };

  contents &contents_of (unsigned int regno);
  void set (unsigned int regno, contents now);
  void push_parts (value whole, machine_mode mode);
  void push_register (rtx reg, int bytes);
  void push_slice (size_t first, machine_mode inner, int start,
                   machine_mode outer);
  void push_subreg (rtx x);
  std::optional<int> slot_offset (rtx mem);
  void push_memory (rtx mem, bool writes);
  void add_summands (rtx x, uint64_t &constant);
  bool is_in_frame (value x) const;
  value make_sum (size_t first, uint64_t constant);
  void push_sum (rtx x);
  void push_operation (rtx x, machine_mode mode);
  void push (rtx x, machine_mode mode = VOIDmode);
  void evaluate_set (rtx target, rtx source);
  void evaluate_effect (rtx x);
  void write (rtx target, row values);
  void write_register (rtx reg, row values);
  void clobber_by_abi (rtx_insn *call);
  value make (rtx_code code, machine_mode mode, uint64_t detail, size_t first);
  value unique (int which);

  value_table &m_table;
  std::vector<timed_access> &m_accesses;
  bool m_runs_new_code;
  const_bitmap m_undefined;
  hash_map<int_hash<unsigned int, ~0U>, contents> m_registers;
  std::vector<unsigned int> m_written;
  // snug's slots by their offsets, with their sizes.  None outlives its block.
  std::map<int, std::pair<int, row>> m_slots;
  std::array<value, hidden_state_count> m_states;
  value m_frame;
  int m_time = 0, m_barriers = 0;

  const seen_insn *m_seen = nullptr;
  rtx_insn *m_insn = nullptr;
  step m_step;
  std::vector<value> m_stack;
};

} // namespace snug::rtl

#endif
