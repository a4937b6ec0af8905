/* Each variable gets a later value, which must not show at the lines that are marked with its own.  */
#define TEN(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7) F (n##8) F (n##9)
#define MAKE(i) long v##i = q[i] * q[i + 20];
#define USE(i) q[i] = v##i + step;
#define CROWD TEN (MAKE, 1) TEN (MAKE, 2) TEN (USE, 1) TEN (USE, 2)

volatile int sink;
__attribute__ ((noipa)) void rest (void) {}

__attribute__ ((noipa)) int
twice (long *__restrict q, int step)
{
  int x = 1;
  CROWD
  /* Or the last stores may share their address with the lines below.  */
  asm volatile ("" : : : "memory");
  sink = 0; /* x: 1 */
  sink = x;
  x = 2;
  rest ();
  return x;
}

static inline int
inlined (int x)
{
  sink = 1;
  sink = 2; /* x: 5 */
  sink = x;
  x = 77;
  rest ();
  return x;
}

__attribute__ ((noipa)) void
parameter (long *__restrict q, int step)
{
  step += inlined (step);
  CROWD
}

__attribute__ ((noipa)) void
unrolled (long *__restrict q, int step)
{
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++)
    {
      int x = 10 * i + 1;
      if (q[i])
        rest ();
      sink = q[4] * step;
      sink = x; /* x: 1 */
      CROWD
    }
}

int
main (void)
{
  static long q[50] = { 1, 2, 3 };
  twice (q, 5);
  parameter (q, 5);
  unrolled (q, 5);
  return 0;
}
