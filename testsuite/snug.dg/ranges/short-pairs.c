/* The pair of a division is written in halves, so GCC takes it to be live all round the loop.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z16 -fplugin-arg-snug-alternative=short-pairs" } */
__attribute__ ((noipa)) unsigned
sum (const unsigned *p, long n, unsigned by)
{
  unsigned total = 0;
  while (n--)
    total += *p++ / by;
  return total;
}

int
main (void)
{
  unsigned numbers[] = { 10, 21, 0xffffffff };
  return sum (numbers, 3, 3) != 0x5555555f;
}

/* { dg-final { scan-dump snug_judge_ira {[1-9] register pairs live in one block} } } */
