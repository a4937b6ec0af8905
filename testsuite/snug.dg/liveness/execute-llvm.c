/* { dg-do run } */
/* { dg-options "-ffp-contract=off -fplugin-arg-snug-strategy=liveness --param max-sched-ready-insns=1" } */
#include "execute.c"
