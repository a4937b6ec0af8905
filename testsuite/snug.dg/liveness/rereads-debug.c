/* Without sched1, dead code is still there when the pass runs.  Moving a debug
   instruction must not decide whether it is deleted before ranges are split.  */
/* { dg-options "-g -fno-schedule-insns" } */
/* { dg-options "-g -fno-schedule-insns -march=rv64gcv" { target riscv*-*-* } } */
#include "rereads.c"

/* { dg-final { differs-from-stock } } */
/* { dg-final { same-with-debug-info } } */
