/* A word is loaded again instead of spilled, but never after it may have changed.  */
/* { dg-do run } */
#include "rounds.h"

#define CLEAR(i) other[i] = 0;
__attribute__ ((noipa)) void clear (long *other) { FORTY (CLEAR) }

ROUNDS (untouched, )
ROUNDS (stored, FORTY (CLEAR))
ROUNDS (called, clear (other))
/* The store may give the memory a new type.  */
#define RETYPE(i) ((double *) other)[i] = 0;
ROUNDS (retyped, FORTY (RETYPE))
ROUNDS (moved, in += 3; __asm__ ("" : "+r"(in)); state += in == 0)

int
main (void)
{
  unsigned long (*const all[]) (unsigned long *, long *) = { untouched, stored, called, retyped, moved };
  unsigned long *words = __builtin_malloc (64 * sizeof *words);
  for (int f = 0; f < 5; f++)
    {
      for (int i = 0; i < 64; i++)
        words[i] = 2 * i * i + 3;
      unsigned long expected = 1;
      for (int round = 0; round < 3; round++)
        for (int i = 10; i < 58; i++)
          if (i % 10 < 8)
            expected = (expected ^ words[i]) * words[i];
      if (all[f](words, (long *) words) != expected)
        __builtin_abort ();
    }
}

/* { dg-final { differs-from-stock } } */
