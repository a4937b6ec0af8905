/* { dg-options "-fplugin-arg-snug-only=ranges -fplugin-arg-snug-stress=1 -fplugin-arg-snug-ranges-limit=1" } */
#include <setjmp.h>

void use (long);

void
returns_twice (jmp_buf back, long x)
{
  if (!setjmp (back))
    use (x);
}

void
too_large (long x, long n)
{
  while (n--)
    use (x + n);
}

/* { dg-final { scan-dump snug_ranges {declined: no edge shows where setjmp} } } */
/* { dg-final { scan-dump snug_ranges {live ranges stay whole: it is past the size limit} } } */
/* { dg-final { same-as-stock } } */
