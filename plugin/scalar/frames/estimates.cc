// GCC gives a branch with a call about a third, whatever it is for.  Its shape
// tells more.  docs/frames.md has the counts that the factors come from.

#include "plugin/scalar/frames/estimates.h"

namespace snug::frames
{
namespace
{

// What a block dominates.
struct arm
{
  int insns = 0;
  // No path gets through it without a frame.
  bool needs_frame = false;
};

std::vector<arm>
find_arms (const flow_model &model)
{
  rtl::scoped_dominators dominators;
  std::vector<arm> arms (model.blocks.size ());
  for (int b = arms.size () - 1; b > 0; b--)
    {
      basic_block bb = model.blocks[b];
      auto needs_frame = [&] (const solver::edge &next)
        {
          return next.to > b && arms[next.to].needs_frame
                 && single_pred_p (model.blocks[next.to]);
        };
      const std::vector<solver::edge> &out = model.code[b].out;
      arms[b].needs_frame
          = model.code[b].needs_frame
            || std::all_of (out.begin (), out.end (), needs_frame);
      arms[b].insns += rtl::insns_of (bb).size ();
      arms[model.numbers[get_immediate_dominator (CDI_DOMINATORS, bb)->index]]
          .insns += arms[b].insns;
    }
  return arms;
}

// Is E taken when one variable reaches another, as when a buffer is full?
bool
is_bounds_check (edge e)
{
  rtx test = get_condition (BB_END (e->src), nullptr, true, false);
  return test && !CONSTANT_P (XEXP (test, 1))
         && GET_CODE (test) != (e->flags & EDGE_FALLTHRU ? EQ : NE);
}

// By how much, in sixths, the odds of E into the arm SLOW exceed GCC's.
int
factor_for (edge e, const arm &slow)
{
  // More is the function's real work, and the other arm an early exit.
  constexpr int most_for_a_detour = 64;
  return slow.insns > most_for_a_detour ? 10 : is_bounds_check (e) ? 2 : 4;
}

} // namespace

solver::graph
with_estimates (const flow_model &model)
{
  // Beyond this GCC knows of something, such as __builtin_expect.
  constexpr int64_t least_guess = solver::always / 8;
  solver::graph code = model.code;
  if (profile_status_for_fn (cfun) == PROFILE_READ)
    return code;
  std::vector<arm> arms = find_arms (model);
  for (size_t b = 0; b < code.size (); b++)
    {
      basic_block bb = model.blocks[b];
      std::vector<solver::edge> &out = code[b].out;
      auto is_slow = [&] (int i)
        {
          return out[i].to != solver::function_exit
                 && arms[out[i].to].needs_frame
                 && single_pred_p (model.blocks[out[i].to]);
        };
      if (code[b].needs_frame || out.size () != 2
          || !any_condjump_p (BB_END (bb)) || is_slow (0) == is_slow (1)
          || std::min (out[0].probability, out[1].probability) < least_guess)
        continue;
      int slow = is_slow (1);
      int64_t odds = out[slow].probability
                     * factor_for (EDGE_SUCC (bb, slow), arms[out[slow].to])
                     / 6;
      out[slow].probability
          = odds * solver::always / (odds + out[!slow].probability);
      out[!slow].probability = solver::always - out[slow].probability;
    }
  return code;
}

} // namespace snug::frames
