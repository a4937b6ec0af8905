/* { dg-options "-fplugin-arg-snug-strategy=liveness -fplugin-arg-snug-liveness-rule=off -fdump-rtl-snug_liveness" } */
#include "kernels.h"
WIDE (wide, double)

/* { dg-final { scan-dump snug_liveness {pick insn} } } */
/* { dg-final { scan-dump-not snug_liveness {pick insn \d+: liveness$} } } */
