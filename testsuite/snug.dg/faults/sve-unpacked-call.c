/* Whether GCC keeps X in a register that the call destroys is a matter of luck, which snug must not change.  */
/* { dg-do run { target aarch64-*-* } } */
/* { dg-options "-march=armv8.2-a+sve -msve-vector-bits=128 -fdump-rtl-snug_invariants" } */
typedef short pair __attribute__ ((vector_size (4)));
__attribute__ ((noipa)) void call (void) {}

void
across (pair *p, pair *q, int n)
{
  pair x = p[0] + p[1];
  for (int i = 0; i < n; i++)
    {
      call ();
      x += q[i];
    }
  p[2] = x;
}

/* This has no such vector, so stress changes it.  */
long sum (long *p) { return p[0] * p[1] + p[2] * p[3]; }
int main (void) { return sum ((long[]) { 1, 2, 3, 4 }) != 14; }

/* { dg-final { scan-dump snug_invariants {left across alone: GCC could keep an unpacked} } } */
