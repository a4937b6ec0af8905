// Stands in for a pass that this version of GCC cannot support, and says so.

#ifndef SNUG_PLUGIN_ABSENT_PASS_H
#define SNUG_PLUGIN_ABSENT_PASS_H

#include "plugin/pass.h"

namespace snug
{

class absent_pass : public pass
{
public:
  static void stand_in (const char *heuristic, const char *name)
  {
    (new absent_pass (heuristic, name))
        ->insert (PASS_POS_INSERT_AFTER, "asmcons");
  }

private:
  absent_pass (const char *heuristic, const char *name)
      : pass (heuristic, name), m_missing (heuristic)
  {
  }
  unsigned int run (function *) override
  {
    report_missed (nullptr, "%s is off: it does not support GCC %d", m_missing,
                   BUILDING_GCC_MAJOR);
    return 0;
  }

  const char *m_missing;
};

} // namespace snug

#endif
