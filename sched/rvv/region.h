// A run of instructions after register allocation, as the merge pass sees it,
// and a plan for changing it.

#ifndef SNUG_SCHED_RVV_REGION_H
#define SNUG_SCHED_RVV_REGION_H

#include "sched/rvv/cores.h"

#include <bitset>
#include <cassert>
#include <cstdint>
#include <vector>

namespace snug::sched::rvv
{

// Longer runs are cut into several regions, which bounds the quadratic steps.
constexpr int max_region_ops = 128;
// Each vsetvl starts a configuration; number 0 is the one in force on entry.
constexpr int max_region_configs = 64;
constexpr int register_count = 128;
constexpr int first_vector_register = 96;

using op_set = std::bitset<max_region_ops>;

// The contents of one hard register, from a write to the last read.
struct value
{
  int reg;
  // -1 if the value is live on entry.
  int writer;
  int web = -1;
  bool live_out = false;
  // Is it the first register of the group that was written?
  bool leads = true;
};

// Values that must be renamed together: a register group, or tied operands.
struct web
{
  std::vector<int> values;
  // What may be added to all their register numbers, apart from 0.  Only
  // vectors have any.
  std::vector<int> shifts;
};

// When an instruction waits for old contents of its destination that the
// program does not need.
enum class false_read
{
  never,
  if_agnostic_reads,
  // The vsetvl pass chose an undisturbed policy.
  always
};

inline bool
happens (false_read read, bool agnostic_reads)
{
  return read == false_read::always
         || (read == false_read::if_agnostic_reads && agnostic_reads);
}

struct op
{
  struct read
  {
    int value;
    bool is_merge;
    // Is it the first register of its group?
    bool leads;
  };

  bool has_false_read (bool agnostic_reads) const
  {
    return happens (destination, agnostic_reads);
  }

  workload load;
  std::vector<read> reads;
  std::vector<int> writes;
  false_read destination = false_read::never;
  // Earlier operations that may touch the same memory.
  op_set after;
  // The configurations under which the operation does the same.
  uint64_t configs = ~uint64_t (0);
  // For a vsetvl: the configuration that it starts, and whether it can go if
  // nothing runs under that.
  int starts_config = 0;
  bool removable = false;
  // Does it copy one whole register group to another, read N to write N?
  bool is_copy = false;
};

struct region
{
  std::vector<op> ops;
  std::vector<value> values;
  std::vector<web> webs;
  // Is the region a whole loop?  Or at least part of one?
  bool is_loop = false;
  bool in_loop = false;
};

struct plan
{
  // The plan that changes nothing.
  explicit plan (const region &code);

  int reg (const value &held) const { return held.reg + shifts[held.web]; }

  std::vector<int> order;
  // For each web.
  std::vector<int> shifts;
};

// Sets RESULT to ORDER without the vsetvls that it leaves unused.  Fails if an
// operation would run under a wrong configuration.
bool drop_unused_vsetvls (const region &code, const std::vector<int> &order,
                          std::vector<int> &result);

} // namespace snug::sched::rvv

#endif
