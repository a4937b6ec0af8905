/* early_ra gives the early-clobber output of an asm the register of its input.  */
/* target: aarch64; since: 12; flags: ; cure: -mearly-ra=none */
#include <arm_neon.h>

__attribute__ ((noipa)) void
f (uint32_t *out, const uint32_t *in, unsigned path)
{
  uint32x4x2_t t = vld1q_u32_x2 (in);
  for (int n = 1 + (path & 1); n > 0; n--)
    {
      uint32x4_t a = t.val[0], b = t.val[1];
      if (!(path & 2))
        {
          a = vcombine_u32 (vsub_u32 (vld1_u32 (in + 8), vget_low_u32 (a)), vld1_u32 (in + 10));
          asm ("not %0.16b, %1.16b; eor %0.16b, %0.16b, %2.16b" : "=&w" (b) : "w" (b), "w" (b));
        }
      t = (uint32x4x2_t) { { a, b } };
    }
  vst2q_u32 (out, t);
}

uint32_t in[12] = { [4] = 5 }, out[8];
int main (void) { f (out, in, 0); return out[1] != -1U; }
