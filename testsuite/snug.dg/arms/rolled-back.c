/* Insns that were made before the transaction opened go with its rollback.  */
/* { dg-do compile { target aarch64*-*-* } } */
/* { dg-options "-fplugin-arg-snug-max-changes=0 -fdump-rtl-snug_arms" } */
#include "../faults/a64-move-to-itself.c"

/* { dg-final { scan-dump snug_arms {declined: max-changes=0 is reached} } } */
/* { dg-final { same-as-stock } } */
