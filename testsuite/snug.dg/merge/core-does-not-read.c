/* -mtune selects a row on which these instructions do not wait for their destination.  */
/* { dg-options "-mtune=sifive-p600-series -fdump-rtl-all" } */
/* { dg-final { scan-dump snug_merge {core sifive-p670, merge-read=tu} } } */
/* { dg-final { same-as-stock } } */

#include "../../../bench/merge/cases/m4_affine.c"
