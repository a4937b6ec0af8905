/* The loop's values stay in registers, and only the rare path saves them for its call.  */
/* { dg-do run } */
/* { dg-options "-fno-tree-vectorize -fno-caller-saves -fplugin-arg-snug-only=ranges" } */
#include "many.h"

word calls;
__attribute__ ((noipa)) void rare (void) { calls++; }

#define LOAD(i) word a##i = p[i];
#define STEP(i) a##i = a##i * 3 + n;
#define STORE(i) p[i] = a##i;
#define BODY                                    \
  {                                             \
    MANY (LOAD)                                 \
    while (n--)                                 \
      {                                         \
        MANY (STEP)                             \
        if (__builtin_expect (n % 16 == 5, 0))  \
          rare ();                              \
      }                                         \
    MANY (STORE)                                \
  }
__attribute__ ((noipa)) void split (word *p, word n) BODY
__attribute__ ((noipa, snug ("off"))) void whole (word *p, word n) BODY

int
main (void)
{
  word ours[64] = { 1, 2, 3 }, stock[64] = { 1, 2, 3 };
  split (ours, 40);
  whole (stock, 40);
  return calls != 6 || __builtin_memcmp (ours, stock, sizeof ours);
}

/* { dg-final { scan-dump snug_ranges {splits the live ranges} } } */
/* { dg-final { differs-from-stock } } */
/* { dg-final { same-with-debug-info } } */
