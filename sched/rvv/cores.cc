#include "sched/rvv/cores.h"

#include <algorithm>

namespace snug::sched::rvv
{
namespace
{

enum pipeline_index
{
#define SNUG_PIPELINE(name, ...) name,
#define SNUG_TIME(...)
#include "sched/rvv/pipelines.def"
#undef SNUG_PIPELINE
#undef SNUG_TIME
};

// The rows of pipelines.def.
std::vector<pipeline>
read_pipelines ()
{
  constexpr bool in_order = true, out_of_order = false;
  std::vector<pipeline> result;
#define SNUG_PIPELINE(name, ...) result.push_back ({ #name, __VA_ARGS__, {} });
#define SNUG_TIME(kind, where, size, ...)                                      \
  result.back ().rows[size_t (work::kind)]                                     \
      = { unit::where, pipeline::growth::size, __VA_ARGS__ };
#include "sched/rvv/pipelines.def"
  return result;
}

// The pipelines with these INDEXES.
std::vector<const pipeline *>
pipelines_at (std::initializer_list<pipeline_index> indexes)
{
  static const std::vector<pipeline> all = read_pipelines ();
  std::vector<const pipeline *> result;
  for (pipeline_index index : indexes)
    result.push_back (&all[index]);
  return result;
}

} // namespace

timing
pipeline::time (const workload &load) const
{
  // The curves are fitted for this element width.
  constexpr int fitted_sew = 32;
  const row &entry = rows[size_t (load.kind)];
  int eighths = entry.size == growth::fixed ? 0 : load.lmul_eighths;
  if (entry.size == growth::fields)
    eighths *= load.fields;
  if (entry.size == growth::elements || entry.size == growth::fields)
    eighths = eighths * fitted_sew / load.sew;
  auto cycles = [&] (const curve &line)
    { return std::max (line.minimum, line.base + line.slope * eighths / 8); };
  return { entry.where, cycles (entry.latency), cycles (entry.occupancy) };
}

const core &
find_core (std::string_view name, std::string_view tuning)
{
  constexpr bool always = true, tu = false;
  static const core all[] = {
#define SNUG_CORE(name, tuning, agnostic, stage, ...)                          \
  { name, tuning, agnostic, stage, pipelines_at ({ __VA_ARGS__ }) },
#include "sched/rvv/cores.def"
  };
  for (const core &row : all)
    if (row.name == name)
      return row;
  for (const core &row : all)
    if (row.tuning == tuning)
      return row;
  return all[0];
}

} // namespace snug::sched::rvv
