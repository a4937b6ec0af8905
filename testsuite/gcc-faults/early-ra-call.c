/* early_ra leaves a member of a tuple in a register that a call overwrites.  */
/* target: aarch64; since: 12; flags: ; cure: -mearly-ra=none */
#include <arm_neon.h>

__attribute__ ((noipa)) void
call (void)
{
  asm volatile (".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                "movi d\\n, 0\n.endr");
}

#define PAIR(a, b) ((uint32x4x2_t) { { a, b } })

__attribute__ ((noipa)) void
f (uint32_t *out, const uint32_t *in)
{
  uint32x4x4_t a = vld1q_u32_x4 (in);
  uint32x4x4_t b = vld4q_u32 (in + 16);
  vst1q_u32_x2 (out, PAIR (b.val[1], a.val[1]));
  vst1q_u32_x2 (out + 8, PAIR (b.val[1], a.val[3]));
  call ();
  vst1q_u32 (out + 16, vaddq_u32 (a.val[1], vdupq_n_u32 (1)));
}

uint32_t in[32] = { [4] = 5 }, out[20];
int main (void) { f (out, in); return out[16] != 6; }
