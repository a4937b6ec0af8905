/* Preloaded, this has the kernel refuse close_range, and the opening of any directory,
   as closefrom does with /proc/self/fd.  */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(offset) BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offset)
#define UNLESS(test, value, skip) BPF_JUMP (BPF_JMP | test | BPF_K, value, 0, skip)
#define RETURN(action) BPF_STMT (BPF_RET | BPF_K, action)
#define LOW_HALF (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 4 : 0)

__attribute__ ((constructor)) static void
install (void)
{
  struct sock_filter code[] = {
    LOAD (offsetof (struct seccomp_data, nr)),
    UNLESS (BPF_JEQ, SYS_close_range, 1),
    RETURN (SECCOMP_RET_ERRNO | ENOSYS),
    UNLESS (BPF_JEQ, SYS_openat, 3),
    LOAD (offsetof (struct seccomp_data, args[2]) + LOW_HALF),
    UNLESS (BPF_JSET, O_DIRECTORY, 1),
    RETURN (SECCOMP_RET_ERRNO | ENOENT),
    RETURN (SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = { sizeof code / sizeof *code, code };
  prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
  if (syscall (SYS_close_range, ~0U, ~0U, 0) != 0
      && open ("/proc/self/fd", O_RDONLY | O_DIRECTORY) < 0)
    fputs ("refused close_range and /proc\n", stderr);
}
