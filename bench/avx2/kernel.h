/* Makes a workload of a driver's prepare and run, so that only the kernel is timed.  */
#include "../distribution/workload.h"

/* Every build must meet the same cache lines and sets, wherever the linker puts its data.  */
#define ALIGNED __attribute__ ((aligned (4096)))

/* The start of the input.  It fits in the first-level cache.  */
static unsigned char data[16384] ALIGNED;

static void prepare (void);
static void run (void);

void workload (const unsigned char *input, size_t size)
{
  static int prepared;
  if (!prepared)
    {
      memcpy (data, input, size < sizeof data ? size : sizeof data);
      prepare ();
      prepared = 1;
    }
  run ();
}
