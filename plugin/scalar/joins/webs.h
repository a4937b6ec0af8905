// Vector pseudos that copies connect, and how to rewrite them together.

#ifndef SNUG_PLUGIN_SCALAR_JOINS_WEBS_H
#define SNUG_PLUGIN_SCALAR_JOINS_WEBS_H

#include "plugin/rtl/transaction.h"

namespace snug::joins
{

// Does a register hold a vector of MODE as its bytes are in memory, and without
// harm to the x87?
bool is_plain_vector (machine_mode mode);

// A copy of all of one vector pseudo to another, perhaps of another mode.
struct vector_copy
{
  rtx_insn *insn;
  rtx to, from;
};
std::optional<vector_copy> vector_copy_of (rtx_insn *insn);

// Can each mention of the pseudo REG become another register or a subreg?
bool is_replaceable (rtx reg);

// Pseudos, by their numbers.
using web = std::set<unsigned int>;

// The replaceable pseudos that copies for which CONNECTS holds lead to from
// each of SEEDS.  No pseudo is in two webs.
std::vector<web> webs_of (const std::vector<rtx> &seeds,
                          bool (*connects) (const vector_copy &));

// The non-debug instructions that mention one of PSEUDOS, by their UIDs.
rtl::insn_list insns_with (const web &pseudos);

// Is X one of PSEUDOS, or a subreg of one?
inline bool
is_in (const web &pseudos, rtx x)
{
  x = rtl::strip_subreg (x);
  return REG_P (x) && pseudos.count (REGNO (x));
}

// Has EDIT rewrite each of WEBS, and commits.  A web for which it returns false
// stays as it was.  Returns the webs that have changed.
std::vector<web> rewrite_webs (
    std::vector<web> webs,
    const std::function<bool (rtl::transaction &, const web &)> &edit);

} // namespace snug::joins

#endif
