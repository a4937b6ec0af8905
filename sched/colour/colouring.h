// Chooses registers for groups of lanes so that few copies remain.

#ifndef SNUG_SCHED_COLOUR_COLOURING_H
#define SNUG_SCHED_COLOUR_COLOURING_H

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace snug::sched::colouring
{

constexpr int bank_size = 32;
using register_set = uint32_t;

// Variables get one register each.  Those of a group get them together: in a
// row, or at a fixed stride.
struct colouring_problem
{
  struct variable
  {
    int group;
    register_set allowed = ~0U;
    // Both sides list a conflict.
    std::vector<int> conflicts;
  };

  struct group
  {
    int first_variable = 0;
    int size = 0;
    register_set starts = ~0U;
    register_set strided_starts = 0;
    int stride = 1;
    // A hard register, which needs no saving on our account.
    bool is_fixed = false;
    // The first and last step that mention the group.
    int begin = 0, end = 0;
  };

  // Costs WEIGHT unless VARIABLE has the register of one of PARTNERS.
  struct hint
  {
    int variable;
    std::vector<int> partners;
    int64_t weight;

    // REGISTERS has -1 for a variable that has none yet.
    bool is_met (const std::vector<int> &registers) const
    {
      int reg = registers[variable];
      return reg >= 0
             && std::any_of (partners.begin (), partners.end (),
                             [&] (int p) { return registers[p] == reg; });
    }
  };

  std::vector<variable> variables;
  std::vector<group> groups;
  std::vector<hint> hints;
  // The first use of each of these registers costs SAVE_WEIGHT.
  register_set callee_saved = 0;
  int64_t save_weight = 0;
};

// A register for each variable, or nothing.  The search is bounded, so it can
// miss the cheapest answer, or every one.  It depends only on PROBLEM and SEED.
std::optional<std::vector<int>> colour (const colouring_problem &problem,
                                        uint64_t seed);

// Estimates the least cost of any answer: the weight of the hints that stay
// unmet if the heaviest are coalesced first, with registers enough and no
// regard for groups.
int64_t unavoidable_cost (const colouring_problem &problem);

} // namespace snug::sched::colouring

#endif
