/* Once v0 has a register, LRA takes its factor from a literal pool, whose base
   the asm clobbers.  Stock GCC spills v0, and so needs no pool.
   So snug leaves it alone.  */
/* { dg-do run { target s390x-*-* } } */
#define R(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11)
#define LOAD(i) long v##i = p[i];
#define ADD(i) + v##i
__attribute__ ((noipa)) long g (long x) { return x; }
__attribute__ ((noipa)) long
f (long *p, long m)
{
  long local[4];
  g ((long) local);
  R (LOAD)
  for (long i = 0; i < m; i++)
    {
      v1 += v4 ^ v6;
      v4 += v1 ^ v3;
      if (__builtin_expect (v2 == 3, 0))
        v3 = g (v3);
      v0 *= -5000000000;
      v11 <<= v10 & 31;
      v6 += v5 ^ v8;
      v2 <<= v4 & 31;
      if (__builtin_expect (v9 > 0, 0))
        asm volatile ("lghi %%r13,0" ::: "r13");
      v7 |= (long) &local[2];
    }
  return 0 R (ADD);
}
long a[12] = { 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 };
int main (void) { f (a, 3); return 0; }

/* { dg-final { never-appears {larl\t%r13} } } */
