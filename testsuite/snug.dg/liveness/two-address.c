/* XOR with a constant overwrites its operand on these targets, and an addition does not.  */
/* { dg-do compile { target s390x-*-* x86_64-*-* } } */
/* { dg-options "-fno-tree-vectorize -fdump-rtl-snug_liveness -fplugin-arg-snug-dump-regions" } */
#include "kernels.h"

#define READ(i) unsigned long w##i = in[i] + 1;
#define WRITE(i) out[i] = w##i ^ 0x1234; out[i + 100] = w##i + 7;

void
flip (unsigned long *in, unsigned long *out)
{
  FORTY (READ)
  FORTY (WRITE)
}

/* { dg-final { scan-dump-times snug_liveness {^  overwrites } 40 } } */
/* { dg-final { same-with-debug-info } } */
