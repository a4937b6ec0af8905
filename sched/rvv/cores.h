// The cores of cores.def and their pipelines.

#ifndef SNUG_SCHED_RVV_CORES_H
#define SNUG_SCHED_RVV_CORES_H

#include <array>
#include <string_view>
#include <vector>

namespace snug::sched::rvv
{

// Kinds of instruction that take the same time.  Vector kinds come last.
enum class work
{
  integer,
  multiply,
  load,
  store,
  floating,
  fused,
  branch,
  read_csr,
  vsetvl,
  v_load,
  v_store,
  v_load_strided,
  v_store_strided,
  v_load_indexed,
  v_store_indexed,
  v_load_pairs,
  v_store_pairs,
  v_load_fields,
  v_store_fields,
  v_simple,
  v_shift,
  v_minmax,
  v_saturate,
  v_widen,
  v_narrow,
  v_compare,
  v_multiply,
  v_scale,
  v_divide,
  v_float,
  v_fused,
  v_float_widen,
  v_float_minmax,
  v_float_move,
  v_float_compare,
  v_convert,
  v_convert_widen,
  v_convert_narrow,
  v_float_divide,
  v_divide_by_scalar,
  v_reduce,
  v_float_reduce,
  v_ordered_reduce,
  v_mask,
  v_to_scalar,
  v_from_scalar,
  v_copy,
  v_slide,
  v_gather,
  count
};

// What an instruction does, and to how much data.
struct workload
{
  work kind = work::integer;
  int lmul_eighths = 8;
  int sew = 32;
  int fields = 1;

  bool is_vector () const { return kind >= work::v_load; }
};

// "any" stands for units of which there are enough.
enum class unit
{
  any,
  scalar_a,
  scalar_b,
  loads,
  stores,
  integers,
  floats,
  count
};

struct timing
{
  unit where;
  int latency;
  int occupancy;
};

struct pipeline
{
  enum class growth
  {
    fixed,
    lmul,
    elements,
    fields
  };
  struct curve
  {
    int minimum, base, slope;
  };
  struct row
  {
    unit where;
    growth size;
    curve latency, occupancy;
  };

  timing time (const workload &load) const;

  std::string_view name;
  // In-order pipelines also write their results in order.
  bool in_order;
  int width;
  int bypass;
  int vectors_per_cycle;
  std::array<row, size_t (work::count)> rows;
};

struct core
{
  const char *name;
  const char *tuning;
  bool agnostic_reads;
  int merge_stage;
  std::vector<const pipeline *> pipelines;
};

// The row called NAME, or else the row for TUNING, or else "generic".
const core &find_core (std::string_view name, std::string_view tuning);

} // namespace snug::sched::rvv

#endif
