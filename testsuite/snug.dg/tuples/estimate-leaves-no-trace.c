/* The trial run of early_ra makes notes of dead insns.  They must come back.  */
/* { dg-options "-O3 -march=armv9-a -fplugin-arg-snug-max-changes=0 -fdump-rtl-snug_tuples" } */
#include <arm_neon.h>

void
f (double *p)
{
  float64x1x4_t a = vld4_f64 (p);
  a.val[0][0] = a.val[2][0] * 2;
  a.val[3] = a.val[1];
  vst4_f64 (p, a);
}

/* { dg-final { scan-dump snug_tuples {fusion: } } } */
/* { dg-final { same-as-stock } } */
