/* Checking each cell of each level of such a pattern afresh would never end.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-mavx512bw -fdump-rtl-snug_liveness" } */
#include "kernels.h"

typedef short row __attribute__ ((vector_size (64)));
#define SCALE(i) row a##i = __builtin_ia32_pmulhrsw512_mask (k, in[i], k, -1);
#define STORE(i) out[i] = a##i ^ k; out[i + 60] = a##i;

void f (row *restrict out, const row *restrict in, row k) { FORTY (SCALE) FORTY (STORE) }

/* { dg-final { scan-dump snug_liveness {reordered} } } */
