// snug-replay: schedules saved regions without a compiler.

#include "tools/replay/plan-checker.h"
#include "tools/replay/exact.h"
#include "sched/order/planner.h"
#include "sched/pressure.h"
#include "sched/region-text.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

namespace
{

using namespace snug::sched;

constexpr const char *usage
    = "usage: snug-replay [--effort=fast|normal|max] [--exact] FILE...\n"
      "Prints each region's candidate orders, and marks the chosen one with '*'.\n"
      "--exact also compares its excess pressure with the least possible.\n";
constexpr long exact_steps = 200000;

struct settings
{
  long steps_per_node = 0;
  bool exact = false;
};

bool
complain (const std::string &subject, const std::string &problem)
{
  fprintf (stderr, "snug-replay: %s: %s\n", subject.c_str (), problem.c_str ());
  return false;
}

bool
replay (const region &block, const settings &chosen)
{
  plan result = plan_best (block, {}, chosen.steps_per_node * block.size ());
  const candidate &winner = result.candidates[result.chosen];
  printf ("%s: %d nodes\n", block.name.c_str (), block.size ());
  for (const candidate &item : result.candidates)
    printf ("%c %s: %d spills, %ld cycles, cost %ld\n",
            &item == &winner ? '*' : ' ', item.name, item.spills.instructions,
            item.cycles / cost_unit, item.cost);
  if (chosen.exact)
    if (exact_result solved
        = solve_exactly (block, winner.sequence, exact_steps);
        solved.optimal)
      printf ("  excess %ld, optimum %ld\n",
              total_excess (block, winner.sequence), solved.excess);
  std::string problem = check_order (block, winner.sequence);
  return problem.empty () || complain (block.name, problem);
}

bool
replay_file (const std::string &path, const settings &chosen)
{
  std::ifstream stream (path);
  if (!stream)
    return complain (path, strerror (errno));
  std::stringstream text;
  text << stream.rdbuf ();
  region_file file = read_regions (text.str ());
  if (file.regions.empty ())
    return complain (
        path,
        file.error.empty ()
            ? "no region found; compile with -fdump-rtl-snug_liveness -fplugin-arg-snug-dump-regions"
            : file.error);
  bool fine = true;
  for (const region &block : file.regions)
    fine &= replay (block, chosen);
  return fine;
}

} // namespace

int
main (int argc, char **argv)
{
  const std::string effort_option = "--effort=";
  std::string effort = "normal";
  settings chosen;
  std::vector<std::string> paths;
  for (const std::string &word :
       std::vector<std::string> (argv + 1, argv + argc))
    if (word == "--help")
      return fputs (usage, stdout) < 0;
    else if (word == "--exact")
      chosen.exact = true;
    else if (word.rfind (effort_option, 0) == 0)
      effort = word.substr (effort_option.size ());
    else if (word.rfind ('-', 0) == 0)
      return complain (word, "unknown option; try --help") ? 0 : 2;
    else
      paths.push_back (word);

  std::optional<int> steps = steps_per_node (effort);
  if (!steps || paths.empty ())
    {
      fputs (usage, stderr);
      return 2;
    }
  chosen.steps_per_node = *steps;
  bool fine = true;
  for (const std::string &path : paths)
    fine &= replay_file (path, chosen);
  return fine ? 0 : 1;
}
