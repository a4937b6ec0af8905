/* A tuple follows its user into another block, but not into a loop.  */
/* { dg-options "-march=armv8.2-a+sve -fno-tree-sink -fplugin-arg-snug-tuple-registers=off -fplugin-arg-snug-stress=1 -fdump-rtl-snug_tuples" } */
#include <arm_sve.h>

void
into_branch (float *out, const float *in, int wanted)
{
  svbool_t all = svptrue_b32 ();
  svfloat32x2_t t = svld2 (all, in);
  svfloat32x2_t swapped = svcreate2 (svget2 (t, 1), svget2 (t, 0));
  svst2 (all, out, t);
  if (wanted)
    svst2_vnum (all, out, 2, swapped);
}

void
not_into_loop (float *out, const float *in, int n)
{
  svbool_t all = svptrue_b32 ();
  svfloat32x2_t t = svld2 (all, in);
  svfloat32x2_t swapped = svcreate2 (svget2 (t, 1), svget2 (t, 0));
  do
    svst2_vnum (all, out, 2 * n, swapped);
  while (--n);
}

/* { dg-final { scan-dump snug_tuples {r\d+ is now formed in block(?:.|\n)*Function not_into_loop} } } */
/* { dg-final { scan-dump-not snug_tuples {Function not_into_loop(?:.|\n)*is now formed in block} } } */
/* { dg-final { same-with-debug-info } } */
