/* Calls the kernel that -include has put before this file, and prints a hash of all its buffers.
   KERNEL is its name and CALL is its last column in kernels.tsv.  */
#include <stdio.h>
#include <string.h>

enum { SIZE = 1 << 14 };
static float buffers[4][SIZE] __attribute__ ((aligned (64)));
static __typeof__ (KERNEL) *volatile under_test = KERNEL;

int main (void)
{
  unsigned long state = 1, hash = 0;
  for (int i = 0; i < 4 * SIZE; i++)
    {
      state = state * 6364136223846793005 + 1442695040888963407;
      buffers[i % 4][i / 4] = (int) (state >> 54) / 64.0f - 6;
    }
  void *a = buffers[0], *b = buffers[1], *c = buffers[2], *d = buffers[3];
  /* XNNPACK's parameters start with a minimum and a maximum.  */
  buffers[3][0] = -4;
  buffers[3][1] = 9;
  void *rows[32];
  for (int i = 0; i < 32; i++)
    rows[i] = buffers[0] + 401 * i;
  void *table = rows;
  double result = 0;
  CALL;
  for (size_t i = 0; i < sizeof buffers; i++)
    hash = hash * 31 + ((unsigned char *) buffers)[i];
  printf ("%lx %a\n", hash, result);
}
