/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z16 -fPIC -fdump-rtl-snug_liveness" } */
#include "kernels.h"

void use (long *);
#define DECLARE(i) long local##i;
#define PASS(i) use (&local##i);

void
many_locals (int n)
{
  FORTY (DECLARE)
  while (n--)
    {
      FORTY (PASS)
      FORTY (PASS)
    }
}

/* { dg-final { scan-dump snug_liveness {recomputes \d+ frame addresses} } } */
/* { dg-final { improves-to spills 4 } } */
/* { dg-final { same-with-debug-info } } */
