/* { dg-options "-fplugin-arg-snug-strategy=liveness -fdump-rtl-snug_liveness" } */
#include "kernels.h"
WIDE (wide, double)

/* { dg-final { scan-dump snug_liveness {pick insn \d+: liveness$} } } */
/* { dg-final { scan-dump snug_liveness {pick insn \d+: input-order$} } } */
/* { dg-final { scan-dump-not snug_liveness {candidate search} } } */
