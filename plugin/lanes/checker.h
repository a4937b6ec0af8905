// Proves that an allocation of the bank kept the function's meaning.  It shares
// no analysis with the allocator, and checks GCC's early allocator as well.

#ifndef SNUG_PLUGIN_LANES_CHECKER_H
#define SNUG_PLUGIN_LANES_CHECKER_H

#include "plugin/lanes/references.h"

namespace snug::lanes
{

enum class verdict
{
  right,
  wrong,
  unknown
};

class checker
{
public:
  // Remembers the function as it is before the allocation.
  checker ();
  // Does each operation now read what it read then?
  verdict check ();

private:
  struct access
  {
    int lane;
    bool is_hard;
    int bytes;
  };
  struct record
  {
    int uid;
    rtx_insn *insn;
    bool is_copy, is_clobber;
    std::vector<access> defs, uses;
  };
  // For each lane of the old code, where the new code has its value: bit I for
  // hard register I, and in_pseudo for the lane itself.
  using locations = std::vector<uint64_t>;

  std::vector<std::vector<record>> record_function ();
  void run_old (const record &old, locations &state);
  void run_new (const record &move, locations &state);
  verdict run_both (const record &old, const record &now, locations &state);
  verdict run_block (int index, const std::vector<record> &now,
                     locations &state);

  lane_numbers m_numbers;
  std::vector<std::vector<record>> m_old;
  std::vector<bool> m_is_kept;
  int m_first_new_uid = get_max_uid ();
  // The bytes that matter in each lane, if the current block set it.
  std::vector<int> m_bytes;
};

} // namespace snug::lanes

#endif
