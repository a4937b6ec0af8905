/* The parts of an LMUL group are computed where they belong.  */
/* { dg-options "-fdump-rtl-snug_tuples" } */
#include <riscv_vector.h>

void
halves (float *total, const float *x, long n)
{
  size_t vl = __riscv_vsetvlmax_e32m2 ();
  vfloat32m4_t g = __riscv_vle32_v_f32m4 (total, 2 * vl);
  for (; n--; x += vl)
    {
      vfloat32m2_t v = __riscv_vle32_v_f32m2 (x, vl);
      g = __riscv_vset (g, 0, __riscv_vfadd (__riscv_vget_f32m2 (g, 0), v, vl));
      g = __riscv_vset (g, 1, __riscv_vfmacc (__riscv_vget_f32m2 (g, 1), v, v, vl));
    }
  __riscv_vse32 (total, g, 2 * vl);
}

void
created (int32_t *out, const int32_t *x, long n)
{
  size_t vl = __riscv_vsetvlmax_e32m1 ();
  for (; n--; x += 2 * vl, out += 4 * vl)
    {
      vint32m1_t a = __riscv_vle32_v_i32m1 (x, vl), b = __riscv_vle32_v_i32m1 (x + vl, vl);
      vint32m4_t g = __riscv_vcreate_v_i32m1_i32m4 (a, b, __riscv_vmul (a, b, vl), __riscv_vsub (a, b, vl));
      __riscv_vse32 (out, __riscv_vsra (g, 3, 4 * vl), 4 * vl);
    }
}

void
extended (int16_t *out, const int16_t *x, long n)
{
  size_t vl = __riscv_vsetvlmax_e16m2 ();
  for (; n--; x += 2 * vl, out += 2 * vl)
    {
      vint16m2_t a = __riscv_vle16_v_i16m2 (x, vl), b = __riscv_vle16_v_i16m2 (x + vl, vl);
      vint16m4_t g = __riscv_vlmul_ext_i16m4 (__riscv_vadd (a, b, vl));
      g = __riscv_vslideup (g, __riscv_vlmul_ext_i16m4 (__riscv_vsub (a, b, vl)), vl, 2 * vl);
      __riscv_vse16 (out, g, 2 * vl);
    }
}

void
narrowed (int32_t *out, const int32_t *x, long n)
{
  size_t vl = __riscv_vsetvlmax_e32m2 ();
  vint32m4_t g = __riscv_vle32_v_i32m4 (x, 2 * vl);
  for (; n--; out += 2 * vl)
    {
      vint32m2_t low = __riscv_vlmul_trunc_i32m2 (g);
      g = __riscv_vset (g, 1, __riscv_vmacc (__riscv_vget_i32m2 (g, 1), low, low, vl));
      g = __riscv_vset (g, 0, __riscv_vsra (low, 1, vl));
      __riscv_vse32 (out, g, 2 * vl);
    }
}

void
one_part (int32_t *p, const int32_t *x, long n)
{
  size_t vl = __riscv_vsetvlmax_e32m4 ();
  vint32m8_t g = __riscv_vle32_v_i32m8 (p, 2 * vl);
  for (; n--; x += vl)
    {
      vint32m4_t fresh = __riscv_vle32_v_i32m4 (x, vl);
      g = __riscv_vset (g, 1, __riscv_vmax (fresh, __riscv_vget_i32m4 (g, 0), vl));
      g = __riscv_vadd (g, 1, 2 * vl);
    }
  __riscv_vse32 (p, g, 2 * vl);
}

/* { dg-final { scan-dump-times snug_tuples {choose registers for groups: 0 moves} 5 } } */
/* { dg-final { improves-to moves 0 } } */
/* { dg-final { same-with-debug-info } } */
