/* Only the rare branch needs OLD and NEW.  NEW can sink there, but the load
   after OLD increments P.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-fno-tree-sink -fno-tree-ter -fno-schedule-insns -fplugin-arg-snug-only=sink" } */
__attribute__ ((noipa)) long
f (long *p, long *end)
{
  long sum = 0;
  do
    {
      long old = (long) p ^ 7;
      long next = *p++;
      sum += next;
      long new = sum ^ 3;
      if (__builtin_expect (next < 0, 0))
        asm volatile ("add %0, %1, %2" : "=r" (sum) : "r" (old), "r" (new));
    }
  while (p != end);
  return sum;
}

long in[3] = { 1, -1, 0 };
int main (void) { return f (in, in + 3) != ((long) (in + 1) ^ 7) + 3; }

/* { dg-final { differs-from-stock } } */
/* { dg-final { appears-with {\teor\t.*, 7\n\tldr\tx\d+, \[x\d+\], 8} } } */
