/* { dg-do compile { target aarch64-*-* riscv64-*-* x86_64-*-* } } */
/* { dg-options "-pg" } */
#include "put.h"

PUT (profiled)

/* { dg-final { before-gcc 16 {scan-dump snug_frames {declined: the profiler is called after the prologue}} x86_64 } } */
