/* early_ra puts the early output of an asm on its input, and stock GCC 14.2 crashes.  */
/* { dg-do assemble } */
/* { dg-options "-fdump-rtl-snug_tuples_guard -fplugin-arg-snug-tuple-registers=off" } */
#include "../../generators/lanes/neon.h"

void
twice (uint32_t *out, const uint32_t *in, unsigned path)
{
  TUPLE (2) t = LOAD_ROW (2, in, 18);
  for (int n = 1 + (path & 1); n > 0; n--)
    {
      VECTOR a = GET (2, t, 0), b = GET (2, t, 1);
      if (!(path & 2))
        {
          a = SUB_FIRST (LOAD (in, 17), GET (2, t, 0));
          b = OVERWRITE (GET (2, t, 1), GET (2, t, 1));
        }
      t = CREATE2 (a, b);
    }
  STORE_FIELDS (2, out, 0, t);
}

/* { dg-final { scan-dump snug_tuples_guard {early_ra is switched off} } } */
