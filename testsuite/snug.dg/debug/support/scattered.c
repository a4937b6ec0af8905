/* Each variable gets one value, far from where snug computes it.
   Every x is 3 * its number + 1, and every y is one more.  */
#define EIGHT(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7)
#define ALL(F) EIGHT (F, 1) EIGHT (F, 2) EIGHT (F, 3) EIGHT (F, 4) EIGHT (F, 5)
#define MAKE(i) long x##i = in[i] * in[0] + in[1];
#define USE(i) long y##i = x##i + one; out[2 * i] = y##i; out[2 * i + 1] = x##i ^ y##i;

__attribute__ ((noipa)) void
scattered (long *__restrict out, const long *__restrict in, long one)
{
  ALL (MAKE)
  ALL (USE)
}

int
main (void)
{
  long in[64] = { 3, 1 }, out[128];
  for (int i = 2; i < 64; i++)
    in[i] = i;
  scattered (out, in, 1);
  return out[20] != 32;
}
