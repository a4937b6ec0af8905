/* { dg-options "-fplugin-arg-snug-max-block-insns=100 -fno-schedule-insns -fdump-rtl-snug_liveness" } */
#include "kernels.h"
WIDE (wide, double)

/* { dg-final { same-as-stock } } */
/* { dg-final { scan-dump snug_liveness {more instructions than max-block-insns} } } */
