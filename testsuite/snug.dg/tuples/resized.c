/* A vector that changes its size in a loop keeps its register.  */
/* { dg-options "-march=armv9-a -fdump-rtl-snug_tiles" } */
#include <arm_neon_sve_bridge.h>

#define WIDE(type, x) svset_neonq (svundef_##type (), x)

uint64_t
variance (const uint16x8_t *p, long n)
{
  uint64x2_t even = { 0 }, odd = { 0 };
  uint32x4_t sum = { 0 };
  do
    {
      even = svget_neonq (svdot (WIDE (u64, even), WIDE (u16, p[0]), WIDE (u16, p[0])));
      odd = svget_neonq (svdot (WIDE (u64, odd), WIDE (u16, p[1]), WIDE (u16, p[1])));
      sum = vpadalq_u16 (sum, p[0] + p[1]);
      p += 2;
    }
  while (--n);
  uint64_t total = vaddlvq_u32 (sum);
  return vaddvq_u64 (even + odd) - total * total;
}

/* { dg-final { scan-dump snug_tiles {choose registers for vectors} } } */
/* { dg-final { improves-to in_loops 7 } } */
/* { dg-final { same-with-debug-info } } */
