// Runs the old and the new code of one block, and compares what they do.

#ifndef SNUG_PLUGIN_CHECK_COMPARISON_H
#define SNUG_PLUGIN_CHECK_COMPARISON_H

#include "plugin/check/snapshot.h"

namespace snug::rtl
{

// A debug instruction or a note that would no longer be true.
struct repair
{
  rtx_insn *insn;
  // Where it names a register whose value is now in REPLACEMENT.  Without a
  // replacement, the note or the location has to go.
  rtx *place;
  rtx replacement;
  // If it is there only just after another instruction of the block, that one.
  rtx_insn *source = nullptr;
};

// The registers and memory in what INSN remarks about a value: a variable's
// location, or a note that gives an equal expression.
std::vector<rtx *> remarked_operands (rtx_insn *insn);

class comparison
{
public:
  comparison (const saved_block &block, value_table &table,
              alias_oracle &oracle, const_bitmap undefined);

  // Returns false, and sets PROBLEM, if an instruction would act differently.
  bool run ();
  // Does register REGNO end with what it did?  Sets PROBLEM if not.
  bool ends_alike (unsigned int regno);
  // What later blocks need of a cell of the old code.
  value wanted_at_end (unsigned int regno, int index);
  // May the new code use FOUND where the old code had WANTED?
  bool holds (value found, value wanted, int depth = 0);

  std::vector<timed_access> accesses;
  evaluator old_code, new_code;
  std::string problem;
  std::vector<repair> repairs;

private:
  class own_cache;

  // What an instruction of the old code did.
  struct record
  {
    const saved_insn *saved;
    int time, barriers;
    value inputs = {};
    // Ranges in m_rows.
    row reads = {}, writes = {}, remarks = {};
    int first_access = 0, end_access = 0;
    bool computes = false, is_event = false, is_kept = false;
  };

  // A register of the new code, just after SOURCE.
  struct origin
  {
    rtx reg;
    rtx_insn *source;
    row values;
    int number;
  };
  // A repair that has no replacement yet, and how many origins came before it.
  struct lost_value
  {
    size_t repair;
    row values;
    int origins;
  };

  bool fail (const rtx_insn *insn, const std::string &why);
  void run_old ();
  bool match_events ();
  bool must_precede (const timed_access &moved, const record &event,
                     bool moved_is_earlier);
  const record *obstacle (const timed_access *moved, int old_time,
                          int new_time);
  value stored_value (value loaded) const;
  bool all_hold (row found, row wanted, int depth);
  bool holds_if_swapped (rtx_insn *insn, const record &old);
  bool explain (const seen_insn &now, const record &old);
  bool has_legal_form (rtx_insn *insn, rtx old);
  bool run_kept (const seen_insn &now, const record &old);
  bool run_added (const seen_insn &now);

  // These are in remarks.cc.
  bool is_intact (rtx mem, int old_time);
  void check_remarks (rtx_insn *insn, const record &old);
  int origin_key (row values) const;
  void note_origin (rtx reg, rtx_insn *source);
  void note_entry ();
  void note_results (rtx_insn *insn, const std::vector<step::operand> &writes);
  void find_origins ();

  const saved_block &m_block;
  value_table &m_table;
  alias_oracle &m_oracle;
  std::vector<record> m_records;
  hash_map<int_hash<int, -1>, int> m_record_of_uid;
  std::vector<row> m_rows;
  // The old code's events, and the new time of each.
  std::vector<const record *> m_events;
  std::vector<int> m_new_time;
  bool m_replaces_frame = false;
  // For each new time, the old times between which some events are out of turn.
  std::vector<std::pair<int, int>> m_disorder;
  std::set<std::pair<int, int>> m_equal_terms, m_equal_in_remarks;
  // The event that the latest load could not pass.
  const record *m_passed = nullptr;
  // The terms for the addresses that the old code loads from, once needed.
  std::set<int> m_loaded;
  std::multimap<int, origin> m_origins;
  std::vector<lost_value> m_lost;
};

} // namespace snug::rtl

#endif
