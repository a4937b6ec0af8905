// Another plugin, whose passes sit next to sched1 as snug's do.  With
// arguments, it keeps the passes of those names from running instead.

#include "gcc-plugin.h"
#include "context.h"
#include "plugin.h"
#include "tree-pass.h"

int plugin_is_GPL_compatible;

struct neighbour : rtl_opt_pass
{
  neighbour (const char *name)
      : rtl_opt_pass ({ RTL_PASS, name, OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 }, g) {}
  unsigned int execute (function *) override
  {
    fprintf (stderr, "%s ran\n", name);
    if (plugins_active_p ())
      fputs ("a plugin is active\n", stderr);
    return 0;
  }
};

static void
skip_pass (void *runs, void *name)
{
  if (strcmp (current_pass->name, static_cast<char *> (name)) == 0)
    *static_cast<bool *> (runs) = false;
}

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *)
{
  for (int i = 0; i < plugin->argc; i++)
    register_callback (plugin->base_name, PLUGIN_OVERRIDE_GATE, skip_pass, plugin->argv[i].value);
  if (plugin->argc > 0)
    return 0;
  register_pass (new neighbour ("before"), PASS_POS_INSERT_BEFORE, "sched1", 1);
  register_pass (new neighbour ("after"), PASS_POS_INSERT_AFTER, "sched1", 1);
  return 0;
}
