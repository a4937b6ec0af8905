// The lane allocator's interface to the passes.

#ifndef SNUG_PLUGIN_VECTOR_LANES_ALLOCATE_H
#define SNUG_PLUGIN_VECTOR_LANES_ALLOCATE_H

#include "plugin/vector/lanes/flow.h"
#include "plugin/vector/lanes/estimate.h"
#include "plugin/rtl/transaction.h"

namespace snug::lanes
{

// Why the current function must be left to GCC, or null.
const char *function_obstacle ();

// Why a region is refused if enough registers are free, but none fit.
inline constexpr char no_colouring[] = "no registers were found";

// The regions that the allocator has had to leave to GCC.
class refusals
{
public:
  // Counts only the first obstacle of the region that starts with FIRST.
  void add (basic_block first, const obstacle &why);
  // Forgets a region that was allocated in another way.
  void remove (basic_block first) { m_by_region.erase (first->index); }
  bool is_empty () const { return m_by_region.empty (); }
  // Has a region been refused for REASON?
  bool has (const char *reason) const;
  // Names each to -fopt-info-missed, after "WHAT are left alone".  Returns
  // whether there is one.
  bool report (const char *what) const;

private:
  std::map<int, obstacle> m_by_region;
};

// Gives hard registers to the vectors of each region that has a block for which
// IS_WANTED holds, if that beats BASELINE there.  If it returns false, it has
// changed nothing or left its work half done.
bool allocate (rtl::transaction &change, const estimate &baseline,
               const std::function<bool (basic_block)> &is_wanted,
               refusals &refused);

// Is the region BLOCKS of interest, if up to PRESSURE values are live in it?
using region_filter
    = std::function<bool (const std::vector<block *> &blocks, int pressure)>;

// What an allocation costs, by move_weight, where IRA's cost is not known.
struct tally
{
  int moves = 0;
  int64_t cost = 0;
  // An estimate of the least that any allocation costs, and what may be added.
  int64_t unavoidable = 0, margin = 0;

  // Reports the committed allocation of WHAT.
  void report (const char *what) const;
};

// The same as allocate, for regions that would be IRA's, and that also pass
// FILTER.  It takes one if it costs no more than is unavoidable, plus one move
// for every INSNS_PER_MOVE of its insns: what IRA is expected to lose on such
// code.  Returns their sum, or nothing.
std::optional<tally>
allocate_instead_of_ira (rtl::transaction &change,
                         const std::function<bool (basic_block)> &is_wanted,
                         const region_filter &filter, int insns_per_move,
                         refusals &refused);

// Says why a function got no plan: by REFUSED, or else at INSN by STOCK.
void report_no_plan (const char *what, const rtx_insn *insn,
                     const refusals &refused, const estimate &stock);

// One way to improve the function.
struct plan
{
  const char *name;
  // Makes the change.  Returns false if there is none to consider.
  std::function<bool (rtl::transaction &)> apply;
  // Whether the change moves insns, with effects on IRA that no estimate sees.
  bool moves_insns = false;
};

// Tries each of PLANS in a transaction.  If the best beats STOCK, commits it,
// reports it at INSN and returns true.  If MUST_BE_PERFECT, only a plan that
// leaves no move will do.
bool commit_best (const std::vector<plan> &plans, const estimate &stock,
                  const rtx_insn *insn, bool must_be_perfect = false);

} // namespace snug::lanes

#endif
