// A second plugin.  It logs each function to a file, from a pass and from a
// callback.  With an argument, it also misbehaves inside IRA:
//
//   crash    whenever priority colouring is on
//   kill     in a trial, which it kills as a lack of memory would
//   orphan   in a trial, where it kills the compiler and then waits for ever

#include "gcc-plugin.h"
#include "backend.h"
#include "target.h"
#include "tree-pass.h"
#include "context.h"
#include "diagnostic-core.h"

int plugin_is_GPL_compatible;

static const char *mischief = "";
static pid_t compiler;
static decltype (targetm.ira_change_pseudo_allocno_class) own_hook;

static void
log_line (const char *from)
{
  FILE *file = fopen ("meddler.log", "a");
  gcc_assert (file);
  fprintf (file, "%s %s\n", from, current_function_name ());
  fclose (file);
}

static reg_class_t
meddle (int regno, reg_class_t allowed, reg_class_t best)
{
  gcc_assert (strcmp (mischief, "crash") != 0 || flag_ira_algorithm != IRA_ALGORITHM_PRIORITY);
  if (getpid () != compiler && strcmp (mischief, "kill") == 0)
    raise (SIGKILL);
  if (getpid () != compiler && strcmp (mischief, "orphan") == 0)
    {
      kill (compiler, SIGINT);
      sleep (600);
    }
  return own_hook (regno, allowed, best);
}

struct logging_pass : rtl_opt_pass
{
  logging_pass () : rtl_opt_pass ({ RTL_PASS, "*meddler", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 }, g) {}
  unsigned int execute (function *) override
  {
    log_line ("pass");
    return 0;
  }
};

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *)
{
  compiler = getpid ();
  if (plugin->argc > 0)
    mischief = plugin->argv[0].key;
  own_hook = targetm.ira_change_pseudo_allocno_class;
  targetm.ira_change_pseudo_allocno_class = meddle;
  register_pass (new logging_pass, PASS_POS_INSERT_AFTER, "pro_and_epilogue", 1);
  register_callback (plugin->base_name, PLUGIN_PASS_EXECUTION, [] (void *pass, void *)
    {
      if (strcmp (static_cast<opt_pass *> (pass)->name, "reload") == 0)
        log_line ("callback");
    }, nullptr);
  return 0;
}
