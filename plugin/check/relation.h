// What the checker knows at the start of a block: where the new code keeps each
// value of the old.  checker.cc explains the lattice.

#ifndef SNUG_PLUGIN_CHECK_RELATION_H
#define SNUG_PLUGIN_CHECK_RELATION_H

#include "plugin/check/values.h"

namespace snug::rtl
{

// A register and the index of one of its cells.
using location = std::pair<unsigned int, int>;

// An operand of an operation: a constant, or SIZE bytes that each of HOLDERS
// has in the new code.
struct remat_operand
{
  value constant;
  int size;
  std::set<location> holders;
};

// One operation that would give a value again.
struct rematerialization
{
  // Narrows this to what also holds in OTHER.  Returns false if nothing does.
  bool meet (const rematerialization &other, bool &changed);

  std::tuple<rtx_code, machine_mode, uint64_t> operation;
  std::vector<remat_operand> operands;
};

// A cell of the new code, and how many of a value's first bytes it has.
// value::max_size stands for all that are defined.
struct holder
{
  location where;
  int bytes;
};

// What is known of a cell of the old code.
struct fact
{
  location where;
  int size;
  // In the order of their locations.
  std::vector<holder> holders;
  value constant = {};
  std::optional<rematerialization> remat = {};
};

// Most facts pass most blocks unchanged, so relations share them.
using shared_fact = std::shared_ptr<const fact>;

// What holds on every path to some point.
struct relation
{
  // Narrows this to what also holds in OTHER.  Returns whether it changed.
  bool meet (const relation &other);

  // Both in the order of their locations.  A cell of the old code that has no
  // fact is dead or undefined, so anything stands for it.
  std::vector<shared_fact> old_cells;
  // Constants, and operations on the old code's cells by their names.
  std::vector<std::pair<location, value>> new_values;
};

} // namespace snug::rtl

#endif
