// What the checker knows at the start of a block: where the new code keeps each
// value of the old.

#ifndef SNUG_PLUGIN_CHECK_RELATION_H
#define SNUG_PLUGIN_CHECK_RELATION_H

#include "plugin/check/values.h"

namespace snug::rtl
{

// A register and the index of one of its cells.
using location = std::pair<unsigned int, int>;

// An operand of an operation: a constant, or SIZE bytes that each of HOLDERS
// has in the new code.
struct ingredient
{
  value constant;
  int size;
  std::set<location> holders;
};

// One operation that would give a value again.
struct recipe
{
  // Narrows this to what also holds in OTHER.  Returns false if nothing does.
  bool meet (const recipe &other, bool &changed);

  std::tuple<rtx_code, machine_mode, uint64_t> operation;
  std::vector<ingredient> operands;
};

// What is known of a cell of the old code.
struct fact
{
  int size;
  value constant;
  // The cells of the new code that hold its value, and how many of its first
  // bytes.  value::max_size stands for all that are defined.
  std::map<location, int> holders;
  std::optional<recipe> again = {};
};

// What holds on every path to some point.
struct relation
{
  // Narrows this to what also holds in OTHER.  Returns whether it changed.
  bool meet (const relation &other);

  // A cell that is not here is dead or undefined, so anything stands for it.
  std::map<location, fact> old_cells;
  std::map<location, value> new_constants;
};

} // namespace snug::rtl

#endif
