#include <link.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "plugin/driver/trial.h"

#include "plugin/rtl/function-state.h"

#include "pass_manager.h"

namespace snug::driver
{
namespace
{

// Memory that the compiler shares with its trials.
outcome *mailbox;
bool is_trial;

// The program or shared library that holds ADDRESS.
const void *
object_of (const void *address)
{
  auto replace_by_owner = [] (dl_phdr_info *object, size_t, void *data)
    {
      const void *&wanted = *static_cast<const void **> (data);
      uintptr_t offset
          = reinterpret_cast<uintptr_t> (wanted) - object->dlpi_addr;
      for (int i = 0; i < object->dlpi_phnum; i++)
        if (const auto &segment = object->dlpi_phdr[i];
            segment.p_type == PT_LOAD
            && offset - segment.p_vaddr < segment.p_memsz)
          {
            wanted = object->dlpi_phdr;
            return 1;
          }
      return 0;
    };
  dl_iterate_phdr (replace_by_owner, static_cast<void *> (&address));
  return address;
}

// GCC does not record who registered a pass, but its vtable shows it.
bool
is_of_another_plugin (const opt_pass *pass)
{
  static const void *gcc
      = object_of (reinterpret_cast<void *> (register_callback));
  static const void *snug = object_of (&is_trial);
  const void *owner = object_of (*reinterpret_cast<const void *const *> (pass));
  return owner != gcc && owner != snug;
}

void
drop_other_plugins (opt_pass *&list)
{
  for (opt_pass **link = &list; *link;)
    if (is_of_another_plugin (*link))
      *link = (*link)->next;
    else
      {
        drop_other_plugins ((*link)->sub);
        link = &(*link)->next;
      }
}

// GCC gives an error for a dump that it cannot open.
void
stop_dumps ()
{
  for (int phase = TDI_none + 1;
       dump_file_info *dump = g->get_dumps ()->get_dump_file_info (phase);
       phase++)
    dump->pstate = dump->alt_state = 0;
  set_dump_file (nullptr);
}

// Runs before GCC's own handlers, which would flush and delete files.
void
end_on_exit (int status, void *)
{
  end_trial ({ status == ICE_EXIT_CODE ? outcome::crashed
               : seen_error ()         ? outcome::rejected
                                       : outcome::lost });
}

// valgrind does not let a program lower a hard limit.
bool
allow_none (decltype (RLIMIT_CORE) resource)
{
  rlimit limit;
  if (getrlimit (resource, &limit) != 0)
    return false;
  limit.rlim_cur = 0;
  return setrlimit (resource, &limit) == 0;
}

// closefrom would abort if the kernel lacks close_range and there is no /proc.
bool
close_files ()
{
  rlimit limit;
  if (syscall (SYS_close_range, 0, ~0U, 0) == 0)
    return true;
  if (getrlimit (RLIMIT_NOFILE, &limit) != 0)
    return false;
  // A container may allow a billion.  GCC's own are among the first.
  constexpr rlim_t most = 1 << 16;
  for (rlim_t file = 0; file < std::min (limit.rlim_cur, most); file++)
    close (file);
  return true;
}

void
become_trial (pid_t compiler)
{
  is_trial = true;
  if (!close_files () || prctl (PR_SET_PDEATHSIG, SIGKILL) != 0
      || getppid () != compiler || !allow_none (RLIMIT_NOFILE)
      || !allow_none (RLIMIT_CORE) || on_exit (end_on_exit, nullptr) != 0)
    end_trial ({});
  // After an error GCC may skip the pass that would end the trial.
  rtl::on_release (rtl::until::function_end,
                   [] { end_trial ({ outcome::rejected }); });
  stop_dumps ();
  // With -Werror and -Wfatal-errors, one would end the trial.
  silence_warnings ();
  drop_other_plugins (g->get_passes ()->all_passes);
  flag_plugin_added = false;
  // Collecting would copy every page, and miss what other plugins hold.
  param_ggc_min_heapsize = INT_MAX;
}

// GCC catches these, unless its stack has overflowed.
bool
is_crash (int status)
{
  return WIFSIGNALED (status)
         && (WTERMSIG (status) == SIGSEGV || WTERMSIG (status) == SIGBUS
             || WTERMSIG (status) == SIGABRT);
}

[[noreturn]] void
fail (const char *cause)
{
  fatal_error (DECL_SOURCE_LOCATION (current_function_decl),
               "snug: cannot run a trial allocation of %qs: %s; "
               "%<-fplugin-arg-snug-effort=normal%> compiles without trials",
               current_function_name (), cause);
}

} // namespace

std::optional<outcome>
fork_trial ()
{
  gcc_assert (!is_trial);
  if (!mailbox)
    {
      void *page = mmap (nullptr, sizeof (outcome), PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      if (page == MAP_FAILED)
        fail (xstrerror (errno));
      mailbox = new (page) outcome;
    }
  *mailbox = {};
  pid_t compiler = getpid (), trial = fork ();
  if (trial < 0)
    fail (xstrerror (errno));
  if (trial == 0)
    {
      become_trial (compiler);
      return {};
    }
  // If SIGCHLD is ignored this fails, but only once the trial has ended.
  int status = 0;
  while (waitpid (trial, &status, 0) < 0 && errno == EINTR)
    continue;
  if (is_crash (status))
    return outcome{ outcome::crashed };
  // Going on without it would make the code depend on the machine's load.
  if (mailbox->kind == outcome::lost)
    fail (WIFSIGNALED (status) ? strsignal (WTERMSIG (status))
                               : "it ran out of memory or of another resource");
  return *mailbox;
}

bool
in_trial ()
{
  return is_trial;
}

void
end_trial (const outcome &result)
{
  gcc_assert (is_trial);
  *mailbox = result;
  _exit (0);
}

} // namespace snug::driver
