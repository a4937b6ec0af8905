/* More values pass through than there are registers, so most are in memory already.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-fno-tree-vectorize -fdump-rtl-snug_liveness" } */
#define SUMS(X) FORTY (X)
#include "borrows.h"

/* { dg-final { scan-dump snug_liveness {borrows (\d|1[0-5]) registers} } } */
/* { dg-final { no-worse-than-stock spills } } */
