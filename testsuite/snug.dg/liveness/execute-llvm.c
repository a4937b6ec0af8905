/* { dg-do run } */
/* { dg-options "-ffp-contract=off -fplugin-arg-snug-strategy=liveness --param max-sched-ready-insns=1 -fdump-rtl-snug_liveness" } */
#include "execute.c"

/* { dg-final { scan-dump snug_liveness {reordered} } } */
