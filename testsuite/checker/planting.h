// What the two files of planted edits share.

#ifndef SNUG_TESTSUITE_CHECKER_PLANTING_H
#define SNUG_TESTSUITE_CHECKER_PLANTING_H

#include "plugin/rtl/transaction.h"

namespace snug
{

// The Nth instruction, from 0, with a part for which TEST holds.
template <typename Test>
rtx_insn *
find (const Test &test, int n = 0)
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && rtl::has_part (PATTERN (insn), test)
        && n-- == 0)
      return insn;
  gcc_unreachable ();
}

inline rtx_insn *
with (rtx_code code, int n = 0)
{
  return find ([&] (const_rtx x) { return GET_CODE (x) == code; }, n);
}

// The name of the edit that the current function asks for.
inline std::string
edit_name ()
{
  std::string function = current_function_name ();
  return function.substr (0, function.find ("__"));
}

void register_flow_edits ();

} // namespace snug

#endif
