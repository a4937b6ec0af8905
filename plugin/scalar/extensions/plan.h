// Chooses the pseudos to keep extended, and the extensions that then go.

#ifndef SNUG_PLUGIN_SCALAR_EXTENSIONS_PLAN_H
#define SNUG_PLUGIN_SCALAR_EXTENSIONS_PLAN_H

#include "plugin/rtl/known-widths.h"

namespace snug::extensions
{

struct plan
{
  // The pseudos that become words, and how each is extended.
  std::map<unsigned int, rtx_code> widened;
  // The instructions, by UID, that become copies of the pseudo that they
  // extend.
  std::map<int, rtx_insn *> copies;
};

// The pseudo of which INSN extends all or a low part, or null.
rtx extended_pseudo (const rtx_insn *insn);

// The extension by CODE of X, which has MODE, to a word.
rtx extend_to_word (rtx_code code, rtx x, machine_mode mode);

// Leaves the pseudos in REFUSED as they are.
plan make_plan (const rtl::insn_list &extensions, rtl::known_widths &widths,
                const std::set<unsigned int> &refused);

// A new pattern like the PATTERN that rtl::only_set accepts, with another SET.
rtx with_set (rtx pattern, rtx set);

// The extension by CODE of X, if that is a pseudo or a bitwise operation on
// pseudos that are there already.  Otherwise null.
rtx extended_word (rtx x, rtx_code code, rtl::known_widths &widths);

} // namespace snug::extensions

#endif
