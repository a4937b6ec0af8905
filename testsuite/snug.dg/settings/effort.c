/* The attribute overrides the command line, for its own function only.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-fplugin-arg-snug-effort=fast -fdump-rtl-all" } */
#include "support/crowded.h"

u64 before (u64 value) CROWDED
__attribute__ ((snug ("effort=max"))) u64 most (u64 value) CROWDED
u64 after (u64 value) CROWDED

/* Only effort=max tries this alternative.  */
/* { dg-final { scan-dump-times snug_judge_ira {^no-caller-saves: } 1 } } */
/* { dg-final { scan-dump snug_judge_ira {Function most(.|\n)*no-caller-saves: (.|\n)*Function after} } } */
