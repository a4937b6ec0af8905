/* The guard also works where it cannot follow the function.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-fplugin-arg-snug-check-limit=1 -fdump-rtl-all" } */
#include "a64-members-expose-early-ra.c"

/* { dg-final { scan-dump snug_arms {elements are read from a tuple} } } */
/* { dg-final { scan-dump snug_tuples_guard {early_ra is switched off: its result cannot be checked} } } */
