/* The loads are agnostic, but the vsetvl pass runs them under tu, so they read on every core.  */
/* { dg-options "-mtune=sifive-7-series -fdump-rtl-all" } */
/* { dg-final { scan-dump snug_merge {core sifive-x280, merge-read=tu} } } */
/* { dg-final { scan-dump-times snug_merge {VLDE: writes=(v\d+) false=\1 tu} 4 } } */
/* { dg-final { no-worse-than-stock moves instructions } } */

#include "../../../bench/merge/cases/tu_dot3.c"
