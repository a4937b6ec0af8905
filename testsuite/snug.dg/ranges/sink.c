/* Only the cold path needs the sum.  */
/* { dg-do run } */
/* { dg-options "-fno-tree-sink -fno-tree-ter -fno-schedule-insns -fplugin-arg-snug-only=sink" } */
long seen;
__attribute__ ((noipa)) void report (long x) { seen = x; }

__attribute__ ((noipa)) long
f (long *p, long a, long b)
{
  long mixed = a ^ b;
  *p = a;
  if (__builtin_expect (a < 0, 0))
    report (mixed);
  return b;
}

int
main (void)
{
  long cell;
  return f (&cell, 1, 2) != 2 || seen != 0 || f (&cell, -1, 2) != 2 || seen != -3;
}

/* { dg-final { scan-dump snug_sink {[1-9] operations of \w+ move} } } */
/* { dg-final { before-gcc 15 differs-from-stock } } */
/* { dg-final { same-with-debug-info } } */
