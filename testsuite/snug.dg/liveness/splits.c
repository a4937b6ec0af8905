/* Two phases, each with its own favourites among the same values.  */
/* { dg-do compile { target s390x-*-* aarch64-*-* riscv64-*-* } } */
/* { dg-options "-fdump-rtl-snug_liveness" } */
#include "rounds.h"

#undef READ
#define READ(i) unsigned long w##i = in[i] * state; state ^= w##i >> 7;
#define AGAIN(n) EIGHT (MIX, n) EIGHT (MIX, n) EIGHT (MIX, n) EIGHT (MIX, n)
ROUNDS (phases, AGAIN (1) AGAIN (2) AGAIN (3) AGAIN (4) AGAIN (5))

/* { dg-final { scan-dump snug_liveness {split \d+ live ranges of phases} } } */
/* Each limit lies below what split-ranges=off reaches.  */
/* { dg-final { improves-to spills [expr {[istarget s390x-*] ? 200 : [istarget riscv64-*] ? 95 : 70}] } } */
/* { dg-final { same-with-debug-info } } */
