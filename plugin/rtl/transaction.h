// The only way for a pass to change a function's instructions.  It opens a
// transaction, edits through it, and commits.  If it does not, or if the
// checker cannot prove the result right, the instructions go back to what they
// were.

#ifndef SNUG_PLUGIN_RTL_TRANSACTION_H
#define SNUG_PLUGIN_RTL_TRANSACTION_H

#include "plugin/rtl/bindings.h"
#include "plugin/check/halves.h"
#include "plugin/check/in-place.h"

namespace snug::rtl
{

struct replacement
{
  rtx *place;
  rtx value;
};
using replacements = std::vector<replacement>;

// Blocks and edges stay as they are.  Transactions nest.
class transaction
{
public:
  // For the whole function.
  transaction ();
  // For some blocks.  GCC's dataflow must know all their live registers.
  explicit transaction (const std::vector<basic_block> &blocks);
  ~transaction ();
  transaction (const transaction &) = delete;
  transaction &operator= (const transaction &) = delete;

  // An edit that gives no instruction of the target is not made, and returns
  // null or false.

  // CODE is a pattern or a list of instructions.  Both return the last one.
  rtx_insn *insert_before (rtx code, rtx_insn *next, location_t where);
  rtx_insn *insert_after (rtx code, rtx_insn *previous, location_t where);
  // Makes all CHANGES or none.  IS_WANTED sees the result, and can refuse it.
  bool replace (rtx_insn *insn, const replacements &changes,
                const std::function<bool ()> &is_wanted = nullptr);
  // Would it make them?
  bool accepts (rtx_insn *insn, const replacements &changes);
  // Puts TO wherever INSN only reads the register FROM.
  bool replace_reads (rtx_insn *insn, rtx from, rtx to,
                      const std::function<bool ()> &is_wanted = nullptr);
  // Puts the expression TO for the register FROM, and simplifies.
  bool substitute (rtx_insn *insn, rtx from, rtx to);
  void remove (rtx_insn *insn);
  void move_after (rtx_insn *insn, rtx_insn *previous);
  // Gives the neighbours INSNS the order of the indexes in ORDER, and removes
  // those that it leaves out.
  void reorder (const insn_list &insns, const std::vector<int> &order);
  // A place in the frame, for a value that does not outlive its block.
  rtx new_slot (machine_mode mode);
  // Between IRA and LRA, in a transaction for the whole function: gives PSEUDO
  // the hard register REGNO, or a spill slot if that is -1.
  void assign (rtx pseudo, int regno);
  // A new pseudo of MODE, whose low part is to stand for the pseudo NARROW in
  // the whole function.  Only check_in_place knows of that.
  rtx widen (rtx narrow, machine_mode mode);
  // The same for two new words that are to stand for the 128-bit PAIR, and
  // check_halves.
  std::array<rtx, 2> split (rtx pair);
  // On commit, gives the debug instruction BINDING a new LOCATION, unchecked.
  void rebind (rtx_insn *binding, rtx location);
  // The location that it is to have, so far.
  rtx location_of (rtx_insn *binding) const;
  // Lets one of GCC's own passes edit the blocks.
  void run_pass (void (*pass) ());

  // Checks the edits so far, once the debug instructions are in their places.
  verdict check (alias_oracle &oracle);
  // The same for edits that rely on bits being dead, or being an extension.
  verdict check_in_place () const;
  // The same for operations on pairs that have become operations on words.
  verdict check_halves () const;
  // Keeps the edits, if they are right and max-changes allows.  Mends the debug
  // instructions and notes that they make untrue.  Otherwise reports why not,
  // and rolls back.
  bool commit (alias_oracle &oracle);
  bool commit ();
  // The same, with the RESULT of an earlier check.
  bool commit (const verdict &result);
  // Keeps the order that GCC's scheduler has given the blocks, whatever the
  // checker says, and mends only debug instructions.
  void keep_schedule ();

private:
  void expect_saved (const rtx_insn *insn) const;
  void forget_lost_pseudos () const;
  void mend_remarks (const std::vector<repair> &repairs) const;
  void note_parts (const_rtx code);
  void close ();
  void roll_back ();

  std::deque<saved_block> m_saved;
  std::set<int> m_block_indexes, m_reordered;
  std::bitset<FIRST_PSEUDO_REGISTER> m_ever_live;
  // The frame's size and alignments, once a slot has changed them.
  std::function<void ()> m_restore_frame;
  // By UID.
  std::map<int, std::pair<rtx_insn *, rtx>> m_bindings;
  // reg_renumber as it was, once a pseudo has been assigned.
  std::vector<short> m_old_assignment;
  auto_bitmap m_assigned;
  widenings m_wider;
  pair_halves m_halves;
  unsigned int m_first_new_pseudo = max_reg_num ();
  // Has the address of a label come or gone?
  bool m_moves_labels = false;
  // Could the edits have put a value in the frame?
  bool m_may_spill = false;
  // Had IRA left the guard's address there?
  bool m_had_spilled_guard = false;
  bool m_is_open = true;
};

// Is RESULT right?  Reports why not, or with "verify" stops the compiler.
bool is_accepted (const verdict &result);

// Puts an empty block on each of EDGES, before a transaction opens.  Nothing
// undoes that, so it counts as a change.  Returns the blocks, or nothing if
// max-changes forbids it.
std::optional<std::vector<basic_block>>
split_edges (const std::vector<edge> &edges);

// CODE as a list of instructions that are in no block yet, or null.
rtx_insn *recognized (rtx code);

// Has GCC delete the instructions whose results are no longer read.
void remove_dead_code ();

// Keeps IRA and LRA from using MEM in place of the pseudo REG.  This
// only takes freedom from them, so there is nothing to check or to count.
void forbid_equivalence (rtx reg, rtx mem);

} // namespace snug::rtl

#endif
