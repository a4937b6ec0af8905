/* Hashes text with XXH3.  */
#include "xxhash.h"
#include "kernel.h"

static void prepare (void) {}

static void run (void)
{
  /* The length varies, since the function is declared pure.  */
  for (int round = 0; round < 2048; round++)
    checksum_number (XXH3_64bits (data, sizeof data - round % 2));
}
