/* A store may give allocated memory another type, so a load must not be moved or repeated below a
   store just because their types differ.  */
/* { dg-do run } */

#define EACH(step) step (0) step (1) step (2) step (3) step (4) step (5) step (6) step (7) \
  step (8) step (9) step (10) step (11) step (12) step (13) step (14) step (15) step (16) step (17)
#define LOAD(i) long x##i = from[i];
#define STORE(i) to[i] = x##i * 3 + carry, carry ^= x##i << 7;
#define MIX(i) carry = carry * 5 + x##i;

__attribute__ ((noipa)) long
scalars (long long *to, const long *from)
{
  unsigned long carry = 0;
  EACH (LOAD) EACH (STORE) EACH (MIX) EACH (MIX)
  return carry;
}

#ifdef __aarch64__
#include <arm_neon.h>
typedef long longs __attribute__ ((vector_size (16)));

__attribute__ ((noipa)) long
vectors (long long *to, const long *from)
{
  longs a = *(const longs *) from, b = *(const longs *) (from + 2);
  to[0] = to[3] = 0;
  vst2q_s64 ((long *) to + 8, (int64x2x2_t) { { a, b } });
  vst2q_s64 ((long *) to + 12, (int64x2x2_t) { { b, a } });
  return ((long *) to)[8];
}
#else
#define vectors scalars
#endif

__attribute__ ((noipa)) long *
fresh (void)
{
  long *memory = __builtin_malloc (18 * sizeof *memory);
  for (int i = 0; i < 18; i++)
    memory[i] = i + 1;
  return memory;
}

int
main (void)
{
  long *one = fresh (), *two = fresh ();
  return (scalars ((long long *) one, one) != scalars ((long long *) fresh (), fresh ()))
         + 2 * (vectors ((long long *) two, two) != vectors ((long long *) fresh (), fresh ()));
}
