// Questions about instructions and their operands that every pass asks.

#ifndef SNUG_PLUGIN_RTL_OPERANDS_H
#define SNUG_PLUGIN_RTL_OPERANDS_H

#include "plugin/rtl/blocks.h"

namespace snug::rtl
{

using insn_list = std::vector<rtx_insn *>;

// The instructions of BB, without the debug instructions.
insn_list insns_of (basic_block bb);

// Set while a pass runs between IRA and LRA, where reg_renumber gives each
// pseudo's hard register.
inline bool is_between_ira_and_lra = false;

inline bool
is_pseudo (const_rtx x)
{
  return REG_P (x) && !HARD_REGISTER_P (x);
}

inline rtx
strip_subreg (rtx x)
{
  return SUBREG_P (x) ? SUBREG_REG (x) : x;
}

// Is X a vector of two elements that are each as large as a word?
inline bool
is_word_pair (const_rtx x)
{
  machine_mode mode = GET_MODE (x);
  return VECTOR_MODE_P (mode) && known_eq (GET_MODE_NUNITS (mode), 2)
         && GET_MODE_UNIT_SIZE (mode) == UNITS_PER_WORD;
}

// Does TEST hold for X, or for any part of it outside a constant?
template <typename Test>
bool
has_part (const_rtx x, const Test &test)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (*part && test (*part))
      return true;
  return false;
}

// Does TEST hold for any non-debug instruction of the function?
template <typename Test>
bool
has_insn (const Test &test)
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && test (insn))
      return true;
  return false;
}

// Calls VISIT with each pseudo among REGISTERS.
template <typename Visit>
void
for_each_pseudo (const_bitmap registers, const Visit &visit)
{
  unsigned int regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (registers, FIRST_PSEUDO_REGISTER, regno, iterator)
    visit (regno_reg_rtx[regno]);
}

// Has the current function, or its type, the attribute NAME?
inline bool
function_has_attribute (const char *name)
{
  return lookup_attribute (name, DECL_ATTRIBUTES (cfun->decl))
         || lookup_attribute (name, TYPE_ATTRIBUTES (TREE_TYPE (cfun->decl)));
}

// Is REGNO one of the x87's?
bool is_stack_register (unsigned int regno);

bool is_asm (const rtx_insn *insn);
bool is_spill_slot (const_rtx x);

// Fills recog_data.  Returns false if INSN is no asm and matches no pattern.
bool extract_operands (rtx_insn *insn);
// Which operand of recog_data is at PLACE, or repeated there; -1 if none.
int operand_at (rtx *place);
// The place of that instruction's operand number I, and those that repeat it.
std::vector<rtx *> places_of_operand (int i);

// The SET of an instruction that at most clobbers the flags besides, or null.
rtx only_set (const rtx_insn *insn);

// PATTERN, or a plain shift if it is an unspec that NOTES show to be one.  From
// GCC 15 on, s390 shifts 128 bits so.
rtx with_plain_shift (rtx pattern, rtx notes);

// If X is a subreg for a half of a 128-bit integer, or for a low part of one, 0
// for the low half and 1 for the high one.
std::optional<int> half_named (const_rtx x);

// Can a user rely on what an operation in MODE leaves in the rest of the word?
// On some targets that is defined.  On the others GCC's own expanders do it,
// for bytes and halfwords.
bool fills_word (machine_mode mode);

struct frame_bytes
{
  int64_t start, size;

  bool overlaps (const frame_bytes &other) const
  {
    return start < other.start + other.size && other.start < start + size;
  }
  bool covers (const frame_bytes &other) const
  {
    return start <= other.start && other.start + other.size <= start + size;
  }
};
// Before allocation, the bytes of X if it is a MEM at a fixed place in the
// frame.
std::optional<frame_bytes> bytes_in_frame (rtx x);

bool writes_memory (const rtx_insn *insn);

// The widest mode in which the pseudo REG carries bits, through paradoxical
// subregs of it or of its copies.  If that is not its own, a slot of its own
// mode loses some, and so may a further copy.
machine_mode carried_mode (rtx reg);

// A pseudo for part of the life of ORIGINAL, and of any that IS_MERGED with it.
rtx new_part (rtx original, bool is_merged = false);

} // namespace snug::rtl

#endif
