/* No access crosses an atomic or volatile one.  That one faults, and the handler plays the other
   thread: it looks at what was stored before, and changes what is loaded after.  */
/* { dg-do run } */

#include "support/pressure.h"
#include <signal.h>
#include <sys/mman.h>

enum { PAGE = 65536 };
static u64 *page;
static volatile int faults;

static void
other_thread (int signal)
{
  CHECK (is_filled (100));
  fill (200);
  faults++;
  mprotect (page, PAGE, PROT_READ | PROT_WRITE);
}

#define AROUND(name, access, cells_type)                         \
  __attribute__ ((noipa)) u64 name (u64 *flag, u64 value)        \
  {                                                              \
    cells_type *const shared = cells, *const cells = shared;     \
    u64 sum = 0;                                                 \
    EACH (STORE) access; EACH (LOAD) EACH (FOLD)                 \
    return sum;                                                  \
  }

AROUND (exchange, __atomic_exchange_n (flag, 1, __ATOMIC_SEQ_CST), u64)
AROUND (fetch_add, __atomic_fetch_add (flag, 1, __ATOMIC_ACQ_REL), u64)
AROUND (compare_and_swap, __sync_val_compare_and_swap (flag, 0, 1), u64)
AROUND (volatile_store, *(volatile u64 *) flag = 1, volatile u64)

int
main (void)
{
  u64 (*functions[]) (u64 *, u64) = { exchange, fetch_add, compare_and_swap, volatile_store };
  signal (SIGSEGV, other_thread);
  for (int i = 0; i < 4; i++)
    {
      page = mmap (0, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      CHECK (functions[i] (page, 100) == folded (200) && faults == i + 1);
    }
}
