/* The Adler-32 checksum of text.  */
#include "libdeflate.h"
#include "kernel.h"

static void prepare (void) {}

static void run (void)
{
  uint32_t sum = 1;
  for (int round = 0; round < 2048; round++)
    sum = libdeflate_adler32 (sum, data, sizeof data);
  checksum_number (sum);
}
