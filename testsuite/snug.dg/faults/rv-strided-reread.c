/* No load from below P may be repeated after a store with a negative stride.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv -fdump-rtl-snug_liveness" } */
#include <riscv_vector.h>
#include "forty.h"

#define LOAD(i) x##i = p[-1 - i]; s = s * 3 + x##i;

__attribute__ ((noipa)) unsigned long
f (unsigned long *p, size_t vl)
{
  unsigned long s = 0;
  FORTY (DECLARE)
  FORTY (LOAD)
  __riscv_vsse64_v_u64m8 (p, -16, __riscv_vmv_v_x_u64m8 (s, vl), vl);
  s = p[0];
  FORTY (MIX)
  return s;
}

int
main (void)
{
  static unsigned long data[41];
  for (volatile int k = 0; k < 40; k++)
    data[39 - k] = 100 + k;
  return f (data + 40, 16) != expected ();
}

/* { dg-final { scan-dump snug_liveness {split \d+ live ranges} } } */
/* { dg-final { differs-from-stock } } */
