/* A large block takes the registers of values that it does not use.  */
/* { dg-do compile { target s390x-*-* riscv64-*-* } } */
/* { dg-options "-fno-tree-vectorize -fdump-rtl-snug_liveness" } */
#define SUMS(X) EIGHT (X, 1)
#include "borrows.h"

/* { dg-final { scan-dump snug_liveness {borrows \d+ registers} } } */
/* Each limit lies below what split-ranges=off reaches.  */
/* { dg-final { improves-to spills [expr {[istarget s390x-*] ? 120 : 30}] } } */
/* { dg-final { same-with-debug-info } } */
