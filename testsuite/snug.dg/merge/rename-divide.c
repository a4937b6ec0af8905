/* { dg-options "-fplugin-arg-snug-core=sifive-p670 -fplugin-arg-snug-merge-read=always" } */
/* { dg-final { spreads-over 5 } } */

#include "../../../bench/merge/cases/div_unroll4.c"
