/* { dg-do run } */
#include "exits.h"
#include "hash.h"

__attribute__ ((optimize ("O1"))) int
main (void)
{
  void (*kernels[]) (int *, const int *, long)
    = { inclusive, postincrement, downwards, pointer, narrow, with_branch };
  static const int from[8] __attribute__ ((aligned (8))) = { 0, 5, 3, 1, 7, 2, 6, 4 };
  int to[8] = { 0 };
  for (int k = 0; k < 6; k++)
    for (long last = 0; last < 8; last++)
      kernels[k] (to, from, last), note (to, sizeof to);
  RETURN_HASH (0xa76b3f63c4f44bf6, 0x954838b85523a8e7);
}

/* s390x counts such loops down, and AArch64 tests before it adds.  */
/* { dg-final { if {[istarget x86_64-*-*] || [istarget riscv*-*-*]} {before-gcc 15 {scan-dump snug_joins_late {reads the counter's new value}}} } } */
/* { dg-final { if {[istarget x86_64-*-*]} {before-gcc 15 {improves-to {\tmovq\t%\w+, %\w+[^\n]*\n(?:#[^\n]*\n)*\t(?:add|sub)q\t.1, } 1}} } } */
/* { dg-final { if {[istarget riscv*-*-*]} {before-gcc 15 differs-from-stock} } } */
/* { dg-final { if {[istarget aarch64*-*-*]} {no-worse-than-stock instructions} } } */
/* { dg-final { same-with-debug-info } } */
