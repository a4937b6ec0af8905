/* A value that is one addition away from a live one is worked out again after the loop.  */
/* { dg-do run } */
/* { dg-options "-fno-tree-vectorize -fplugin-arg-snug-only=ranges" } */
#include "many.h"

word total;
__attribute__ ((noipa)) void use (word x) { total = total * 5 + x; }

#define DERIVE(i) word d##i = base + i + 1; use (d##i);
#define AGAIN(i) use (d##i);
#define BODY { MANY (DERIVE) while (n--) use (n ^ base); MANY (AGAIN) use (base); }
__attribute__ ((noipa)) void split (word base, word n) BODY
__attribute__ ((noipa, snug ("off"))) void whole (word base, word n) BODY

int
main (void)
{
  split (7, 3);
  word ours = total;
  total = 0;
  whole (7, 3);
  return ours != total;
}

/* { dg-final { scan-dump snug_ranges {[1-9]\d* remats} } } */
/* { dg-final { same-with-debug-info } } */
