/* The guard also works without the tuples pass.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-fplugin-arg-snug-only=arms -fplugin-arg-snug-arms-steps=members -fdump-rtl-all" } */
#include "a64-members-expose-early-ra.c"

/* { dg-final { scan-dump snug_arms {elements are read from a tuple} } } */
/* { dg-final { scan-dump snug_tuples_guard {early_ra is switched off} } } */
