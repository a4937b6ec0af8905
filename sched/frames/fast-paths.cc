#include "sched/frames/fast-paths.h"

#include <algorithm>
#include <cassert>

namespace snug::sched::frames
{
namespace
{

// A round follows a loop for one more iteration.
constexpr int max_rounds = 64;

// Calls UPDATE on each block that is AMONG, until it returns false for all.
template <typename Update>
void
iterate (const std::vector<bool> &among, bool is_forward, int rounds,
         const Update &update)
{
  int count = int (among.size ());
  for (bool again = true; again && rounds-- > 0;)
    {
      again = false;
      for (int i = 0; i < count; i++)
        if (int b = is_forward ? i : count - 1 - i; among[b])
          again |= update (b);
    }
}

// Adds to REACHED the blocks AMONG that it leads to.
void
spread (const graph &code, std::vector<bool> &reached,
        const std::vector<bool> &among)
{
  iterate (reached, true, int (code.size ()),
           [&] (int b)
             {
               bool again = false;
               for (const edge &next : code[b].out)
                 if (next.to != function_exit && among[next.to]
                     && !reached[next.to])
                   {
                     reached[next.to] = true;
                     again |= next.to < b;
                   }
               return again;
             });
}

// From each block, the probability of reaching the exit through blocks that are
// AMONG.  It is 0 only if there is no such path.
std::vector<int64_t>
exit_probabilities (const graph &code, const std::vector<bool> &among)
{
  std::vector<int64_t> result (code.size ());
  iterate (among, false, max_rounds,
           [&] (int b)
             {
               int64_t sum = 0;
               for (const edge &next : code[b].out)
                 sum += std::max<int64_t> (next.probability, 1)
                        * (next.to == function_exit ? always : result[next.to]);
               int64_t old = result[b];
               result[b] = std::min (always, (sum + always - 1) / always);
               return result[b] != old;
             });
  return result;
}

// The most blocks AMONG that can be fast.
fast_paths
largest (const graph &code, std::vector<bool> among)
{
  fast_paths result;
  for (bool again = true; again;)
    {
      std::vector<int64_t> exits = exit_probabilities (code, among);
      for (size_t b = 0; b < code.size (); b++)
        among[b] = exits[b] > 0;
      result.probability = exits[0];
      result.is_fast.assign (code.size (), false);
      result.is_fast[0] = among[0];
      spread (code, result.is_fast, among);
      among = result.is_copied = result.is_fast;
      result.is_copied.flip ();
      spread (code, result.is_copied, among);
      again = false;
      for (size_t b = 0; b < code.size (); b++)
        if (!result.is_fast[b])
          result.is_copied[b] = false;
        else if (result.is_copied[b] && !code[b].can_copy)
          among[b] = false, again = true;
    }

  std::vector<bool> is_entry (code.size ());
  for (size_t b = 0; b < code.size (); b++)
    for (const edge &next : code[b].out)
      if (result.is_fast[b] && next.to != function_exit
          && !result.is_fast[next.to])
        is_entry[next.to] = true;
  for (int b = 0; b < int (code.size ()); b++)
    if (result.is_copied[b])
      result.growth += code[b].insns;
    else if (is_entry[b])
      {
        // The first takes the prologue that the function has anyway.
        result.growth += result.slow_entries.empty () ? 0 : entry_insns;
        result.slow_entries.push_back (b);
      }
  return result;
}

} // namespace

std::vector<int64_t>
visits (const graph &code, const std::vector<bool> &among)
{
  assert (among.size () == code.size ());
  std::vector<int64_t> total (code.size ()), arriving (code.size ());
  arriving[0] = always;
  iterate (among, true, max_rounds,
           [&] (int b)
             {
               int64_t more = arriving[b];
               arriving[b] = 0;
               total[b] += more;
               for (const edge &next : code[b].out)
                 if (next.to != function_exit)
                   arriving[next.to] += more * next.probability / always;
               return more > 0;
             });
  return total;
}

// Each candidate leaves out more of the blocks that few fast calls pass.
std::optional<fast_paths>
choose (const graph &code, int worth, int max_entries)
{
  std::vector<bool> among;
  for (const block &next : code)
    among.push_back (!next.needs_frame);
  auto gain = [&] (const fast_paths &paths)
    { return paths.probability * worth - paths.growth * always; };
  std::optional<fast_paths> best;
  for (int64_t least = always / 256; least < always; least *= 2)
    {
      fast_paths next = largest (code, among);
      if (next.slow_entries.empty ())
        break;
      std::vector<int64_t> runs = visits (code, next.is_fast),
                           exits = exit_probabilities (code, next.is_fast);
      for (size_t b = 0; b < code.size (); b++)
        among[b] = runs[b] * exits[b] >= least * always;
      if (int (next.slow_entries.size ()) <= max_entries
          && gain (next) > (best ? gain (*best) : 0))
        best = std::move (next);
    }
  return best;
}

} // namespace snug::sched::frames
