/* A second copy of a prologue that realigns the stack would get wrong unwind
   tables, and the handler a wrong register.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-fplugin-arg-snug-skip-functions=run -fdump-rtl-snug_frames_thread" } */
#define APART __attribute__ ((noipa))
struct big { long a[4]; } g;
APART long tail (long x) { return x; }
APART void by_value (char *, big, long t) { if (t) throw 1; }

APART long
ways (volatile long *p, long n, long t)
{
  if (__builtin_expect (p[0], 0))
    { alignas (64) char b[64]; by_value (b, g, t); p[3] = 1; return 1; }
  p[1] = n;
  if (__builtin_expect (p[2], 0))
    { alignas (64) char b[64]; by_value (b + 1, g, t + n); p[4] = 2; return 2; }
  return tail (n);
}

APART bool differ (long a, long b, long c, long d, long e) { return a != 1 || b != 2 || c != 3 || d != 4 || e != 5; }

APART bool
run (long *p, long a, long b, long c, long d, long e)
{
  try { ways (p, 0, 1); } catch (int) {}
  return differ (a, b, c, d, e);
}

int
main ()
{
  long p[5] = { 1 }, q[5] = { 0, 0, 1 };
  return run (p, 1, 2, 3, 4, 5) || run (q, 1, 2, 3, 4, 5);
}

/* { dg-final { scan-dump snug_frames_thread "realigns the stack" } } */
