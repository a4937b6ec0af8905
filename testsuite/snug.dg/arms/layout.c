/* Without its moves the join is short enough for GCC to duplicate, which would add instructions.  */
/* { dg-do compile { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv -DLMUL=m1" } */
#include "../../generators/lanes/rvv.h"

void
scale_first (uint32_t *out, const uint32_t *in, unsigned path)
{
  BEGIN;
  TUPLE (2) t = LOAD_FIELDS (2, in, 16);
  VECTOR a = GET (2, t, 0), b = GET (2, t, 1);
  if (path & 1)
    a = MUL (LOAD (in, 8), GET (2, t, 0));
  STORE_FIELDS (2, out, 0, CREATE2 (a, b));
  STORE (out, 2, a);
  STORE (out, 3, b);
}

/* { dg-final { improves-to moves 0 } } */
/* { dg-final { no-worse-than-stock instructions } } */
