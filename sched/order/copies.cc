#include "sched/order/copies.h"

#include <algorithm>

namespace snug::sched
{
namespace
{

// A longer move risks more in pressure than the copy costs.
constexpr int max_move = 12;

// The node that reads value V last, or -1 if V outlives the block.
int
last_reader (const region &block, const std::vector<int> &position, int v)
{
  const value &item = block.values[v];
  if (item.live_out)
    return -1;
  return *std::max_element (item.users.begin (), item.users.end (),
                            [&] (int a, int b)
                              { return position[a] < position[b]; });
}

bool
needs_copy (const region &block, const std::vector<int> &position, int n)
{
  const std::vector<int> &choices = block.nodes[n].overwrites;
  return !choices.empty ()
         && std::none_of (choices.begin (), choices.end (), [&] (int v)
                            { return last_reader (block, position, v) == n; });
}

// Rotates the places FIRST to LAST, so that the node at NEW_FIRST leads them.
void
rotate_places (order &sequence, std::vector<int> &position, int first,
               int new_first, int last)
{
  std::rotate (sequence.begin () + first, sequence.begin () + new_first,
               sequence.begin () + last + 1);
  for (int place = first; place <= last; place++)
    position[sequence[place]] = place;
}

// Tries to put WRITER after READER, by moving either.
bool
swap_sides (const region &block, order &sequence, std::vector<int> &position,
            int writer, int reader)
{
  int first = position[writer], last = position[reader];
  const std::vector<edge> &before = block.nodes[reader].preds,
                          &after = block.nodes[writer].succs;
  auto is_between = [&] (const edge &link)
    { return position[link.node] >= first && position[link.node] <= last; };
  if (last - first > max_move)
    return false;
  if (std::none_of (before.begin (), before.end (), is_between))
    rotate_places (sequence, position, first, last, last);
  else if (std::none_of (after.begin (), after.end (), is_between))
    rotate_places (sequence, position, first, first + 1, last);
  else
    return false;
  return true;
}

} // namespace

int
count_copies (const region &block, const order_profile &profile)
{
  const std::vector<int> &position = profile.position;
  return static_cast<int> (
      std::count_if (profile.sequence.begin (), profile.sequence.end (),
                     [&] (int n) { return needs_copy (block, position, n); }));
}

order
avoid_copies (const region &block, const order_profile &start)
{
  order sequence = start.sequence;
  std::vector<int> position = start.position;
  for (int n : order (sequence))
    if (needs_copy (block, position, n))
      for (int v : block.nodes[n].overwrites)
        {
          int reader = last_reader (block, position, v);
          if (reader < 0)
            continue;
          // It would only hand the copy on to a reader that overwrites V too.
          const std::vector<int> &taken = block.nodes[reader].overwrites;
          if (!std::count (taken.begin (), taken.end (), v)
              && swap_sides (block, sequence, position, n, reader))
            break;
        }
  return sequence;
}

} // namespace snug::sched
