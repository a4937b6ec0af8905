/* { dg-options "-fplugin-arg-snug-strategy=liveness -fdump-rtl-snug_liveness" } */
#include "kernels.h"
WIDE (wide, double)
WIDE (wide_int, long)

/* { dg-final { scan-dump snug_liveness {pick insn \d+: liveness$} } } */
/* { dg-final { scan-dump snug_liveness {pick insn \d+: input-order$} } } */
/* { dg-final { scan-dump-not snug_liveness {candidate search} } } */
/* { dg-final { scan-dump snug_liveness {takes order liveness} } } */
