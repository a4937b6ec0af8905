/* The attribute overrides the command line, for its own function only.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-fplugin-arg-snug-effort=fast -fdump-rtl-all" } */
#include "support/crowded.h"

u64 before (u64 value) CROWDED
__attribute__ ((snug ("effort=max"))) u64 most (u64 value) CROWDED
u64 after (u64 value) CROWDED

/* Only effort=max has trials.  */
/* { dg-final { scan-dump-times snug_priority {^priority: cost } 1 } } */
/* { dg-final { scan-dump snug_priority {Function most } } } */
/* { dg-final { scan-dump-not snug_priority {Function (before|after) } } } */
