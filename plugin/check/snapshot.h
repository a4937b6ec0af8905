// A copy of one block as it was, to check a change against or to undo it.

#ifndef SNUG_PLUGIN_CHECK_SNAPSHOT_H
#define SNUG_PLUGIN_CHECK_SNAPSHOT_H

#include "plugin/check/evaluator.h"

namespace snug::rtl
{

struct saved_insn : seen_insn
{
  saved_insn (rtx_insn *of, rtx copy);
  bool is_edited () const { return !rtx_equal_p (pattern, PATTERN (insn)); }

  // These are null or -1 for a label or a note.
  rtx pattern;
  rtx notes = nullptr;
  int code = -1;
  location_t location = UNKNOWN_LOCATION;
  rtx_code kind;
};

struct saved_block
{
  // GCC's dataflow must call no fewer registers live than there are.
  explicit saved_block (basic_block of);

  // Has anything but a debug instruction or a note changed?
  bool is_edited () const;

  basic_block bb;
  std::vector<saved_insn> insns;
  // GCC gives no read-only view of an auto_bitmap.
  mutable auto_bitmap live_out;
};

// Puts the instructions of BLOCKS back.  They may have moved among them.
void restore (const std::deque<saved_block> &blocks);

} // namespace snug::rtl

#endif
