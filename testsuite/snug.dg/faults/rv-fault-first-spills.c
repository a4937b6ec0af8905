/* A move of a fixed-size vector never mentions vl, but gets a vsetivli after
   allocation.  So does its spill.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv -fno-schedule-insns -fdump-rtl-snug_invariants" } */
#include <riscv_vector.h>
#include "forty.h"

typedef int four __attribute__ ((vector_size (16)));
#define LOAD(i) four a##i = in[i];
#define STORE(i) out[i] = a##i;

__attribute__ ((noipa)) size_t
f (four *restrict out, const four *restrict in, uint8_t *restrict d, const uint8_t *restrict s, size_t n)
{
  size_t got;
  FORTY (LOAD)
  __asm__ volatile ("" ::: "memory");
  vuint8m1_t x = __riscv_vle8ff_v_u8m1 (s, &got, n);
  FORTY (STORE)
  __riscv_vse8_v_u8m1 (d, x, n);
  return got;
}

four in[40], out[40];
uint8_t d[64], s[64];
int main (void) { return f (out, in, d, s, 7) != 7; }

/* { dg-final { scan-dump snug_invariants {left f alone: a spill could change the vl} } } */
