/* Each product with STRIDE is invariant, but there is no register to keep it in.  */
/* { dg-do compile { target s390x-*-* aarch64-*-* riscv64-*-* } } */
/* { dg-options "-fno-tree-vectorize -fdump-rtl-snug_invariants" } */
#include "kernels.h"

#define READ(i) long w##i = in[i * stride];
#define WRITE(i) out[i * stride] = w##i + n;

void
strided (long *in, long *out, long stride, long n)
{
  for (; n--; in++, out++)
    {
      FORTY (READ)
      FORTY (WRITE)
    }
}

void
roomy (long *in, long *out, long stride, long n)
{
  for (; n--; in++, out++)
    *out = in[stride];
}

/* { dg-final { scan-dump snug_invariants {loops of strided only if registers remain} } } */
/* { dg-final { scan-dump-not snug_invariants {loops of roomy} } } */
/* { dg-final { same-with-debug-info } } */
