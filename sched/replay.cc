// snug-replay: schedules saved regions without a compiler.

#include "sched/checker.h"
#include "sched/planner.h"
#include "sched/region-text.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

namespace
{

using namespace snug::sched;

bool
complain (const char *subject, const std::string &problem)
{
  fprintf (stderr, "snug-replay: %s: %s\n", subject, problem.c_str ());
  return false;
}

bool
replay (const region &block)
{
  plan result = plan_best (block, {},
                           long{ *steps_per_node ("normal") } * block.size ());
  for (const candidate &item : result.candidates)
    printf ("%s %s: %d spills, %ld cycles\n", block.name.c_str (), item.name,
            item.spills.instructions, item.cycles / cost_unit);
  std::string problem
      = check_order (block, result.candidates[result.chosen].sequence);
  return problem.empty () || complain (block.name.c_str (), problem);
}

bool
replay_file (const char *path)
{
  std::ifstream stream (path);
  if (!stream)
    return complain (path, strerror (errno));
  std::stringstream text;
  text << stream.rdbuf ();
  region_file file = read_regions (text.str ());
  bool fine = file.error.empty () || complain (path, file.error);
  for (const region &block : file.regions)
    fine &= replay (block);
  return fine;
}

} // namespace

int
main (int argc, char **argv)
{
  bool fine = true;
  for (int i = 1; i < argc; i++)
    fine &= replay_file (argv[i]);
  return fine ? 0 : 1;
}
