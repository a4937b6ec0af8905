/* If the registers were saved only on the last path, regrename would take them
   in the loop, which only an exception leaves.  */
/* { dg-do run { target aarch64*-*-* riscv*-*-* } } */
/* { dg-options "-funroll-loops -fplugin-arg-snug-skip-functions=run -fdump-rtl-snug_prologue" } */
#define APART __attribute__ ((noipa))
volatile long v[64];
APART void step () { throw 1; }
APART long id (long x) { return x; }
#define R(i) v[i] = v[i + 1] + i;
#define R4(i) R (i) R (i + 2) R (i + 4) R (i + 6)

APART void
ways (volatile long *p, long a, long b, long c, long d)
{
  if (__builtin_expect (p[0], 0))
    for (;;) { R4 (0) R4 (8) R4 (16) R4 (24) R4 (32) R4 (40) step (); }
  if (__builtin_expect (p[6], 0))
    { id (7); v[63] = 1; return; }
  if (__builtin_expect (p[1], 0))
    { id (0); p[2] = a; id (1); p[3] = b; id (2); p[4] = c; id (3); p[5] = d; id (4); }
  p[2] = a; p[3] = b; p[4] = c; p[5] = d;
}

APART bool
differ (long a, long b, long c, long d, long e, long f, long g)
{
  return a != 1 || b != 2 || c != 3 || d != 4 || e != 5 || f != 6 || g != 7;
}

APART bool
run (long *p, long a, long b, long c, long d, long e, long f, long g)
{
  try { ways (p, 0, 1, 2, 3); } catch (int) {}
  return differ (a, b, c, d, e, f, g);
}

int
main ()
{
  long p[8] = { 1 };
  return run (p, 1, 2, 3, 4, 5, 6, 7);
}

/* { dg-final { scan-dump snug_prologue "a loop has no exit" } } */
