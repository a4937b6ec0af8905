/* One function for each type of vector instruction and each policy.  model.exp compares the reads
   that the pass finds in them with the assembly.  */
#include <riscv_vector.h>

typedef vuint32m1_t u32;
typedef vint32m1_t i32;
typedef vuint64m1_t u64m1;
typedef vuint64m2_t u64;
typedef vfloat32m1_t f32;
typedef vfloat64m1_t f64m1;
typedef vfloat64m2_t f64;
typedef vuint32m1x2_t pair;
typedef vbool32_t mask;
size_t got;

#define INPUTS u32 a, u32 b, i32 s, f32 x, f32 y, u64 wide, f64 z, pair two, mask k, \
  uint32_t *p, size_t n, float f, size_t vl
#define ONE(type, name, ...) \
  type f_##name (mask m, type old, INPUTS) { return __riscv_##name (__VA_ARGS__, vl); }
#define TAIL(type, name, ...) ONE (type, name##_tu, old, __VA_ARGS__)
#define INTO(type, name, ...) \
  TAIL (type, name, __VA_ARGS__) ONE (type, name##_mu, m, old, __VA_ARGS__)
#define ALL(type, name, ...) ONE (type, name, m, __VA_ARGS__) INTO (type, name, __VA_ARGS__)
#define STORE(name, ...) void f_##name (mask m, INPUTS) { __riscv_##name (m, __VA_ARGS__, vl); }

ALL (u32, vle32, p)
ALL (u32, vlse32, p, n)
ALL (u32, vluxei32, p, b)
ALL (u32, vloxei32, p, b)
ALL (u32, vle32ff, p, &got)

ALL (pair, vlseg2e32, p)
ALL (pair, vlsseg2e32, p, n)
ALL (pair, vluxseg2ei32, p, b)
ALL (pair, vloxseg2ei32, p, b)
ALL (pair, vlseg2e32ff, p, &got)

STORE (vse32, p, a)
STORE (vsse32, p, n, a)
STORE (vsuxei32, p, b, a)
STORE (vsoxei32, p, b, a)
STORE (vsseg2e32, p, two)
STORE (vssseg2e32, p, n, two)
STORE (vsuxseg2ei32, p, b, two)
STORE (vsoxseg2ei32, p, b, two)

ALL (u32, vadd, a, b)
ALL (u64, vwaddu_vv, a, b)
ALL (u64, vzext_vf2, a)
ALL (u32, vsll, a, b)
ALL (u32, vnsrl, wide, b)
ALL (u32, vminu, a, b)
ALL (u32, vmul, a, b)
ALL (u32, vdivu, a, b)
ALL (u64, vwmulu, a, b)
INTO (u32, vmacc, a, b)
INTO (u64, vwmaccu, a, b)

ALL (u32, vsaddu, a, b)
ALL (u32, vaaddu, a, b, 0)
ALL (i32, vsmul, s, 77, 0)
ALL (u32, vssrl, a, b, 0)
ALL (u32, vnclipu, wide, b, 0)

ALL (f32, vfadd, x, y)
ALL (f64, vfwadd_vv, x, y)
ALL (f32, vfmul, x, y)
ALL (f32, vfdiv, x, y)
ALL (f64, vfwmul, x, y)
INTO (f32, vfmacc, x, y)
INTO (f64, vfwmacc, x, y)
ALL (f32, vfsqrt, x)
ALL (f32, vfrec7, x)
ALL (f32, vfmin, x, y)
ALL (f32, vfsgnj, x, y)
ALL (u32, vfclass, x)

ALL (f32, vfcvt_f, a)
ALL (u32, vfcvt_xu, x)
ALL (f64, vfwcvt_f, a)
ALL (u64, vfwcvt_xu, x)
ALL (f32, vfncvt_f, wide)
ALL (u32, vfncvt_xu, z)

INTO (u32, vslideup, a, n)
ALL (u32, vslidedown, a, n)
ALL (u32, vslide1up, a, n)
ALL (u32, vslide1down, a, n)
ALL (f32, vfslide1up, x, f)
ALL (f32, vfslide1down, x, f)
ALL (u32, vrgather, a, b)
INTO (u32, viota, k)

ALL (u32, vandn, a, b)
ALL (u32, vbrev, a)
ALL (u32, vbrev8, a)
ALL (u32, vrev8, a)
ALL (u32, vrol, a, b)
ALL (u32, vror, a, b)
ALL (u64, vwsll, a, b)
ALL (u64, vclmul, wide, n)
ALL (u64, vclmulh, wide, n)

TAIL (u32, vadc, a, b, m)
TAIL (u32, vmerge, a, b, m)
TAIL (f32, vfmerge, x, f, m)
TAIL (u32, vmv_v, n)
TAIL (f32, vfmv_v, f)
TAIL (u32, vmv_s, n)
TAIL (f32, vfmv_s, f)
TAIL (u32, vcompress, a, k)
TAIL (u32, vredsum, a, b)
TAIL (f32, vfredusum, x, y)
TAIL (f32, vfredosum, x, y)

TAIL (u32, vghsh, a, b)
TAIL (u32, vgmul, a)
TAIL (u32, vaesef_vv, a)
TAIL (u32, vaesem_vv, a)
TAIL (u32, vaesdf_vv, a)
TAIL (u32, vaesdm_vv, a)
TAIL (u32, vaeskf1, a, 1)
TAIL (u32, vaeskf2, a, 2)
TAIL (u32, vaesz, a)
TAIL (u32, vsha2ms, a, b)
TAIL (u32, vsha2ch, a, b)
TAIL (u32, vsha2cl, a, b)
TAIL (u32, vsm4k, a, 1)
TAIL (u32, vsm4r_vv, a)
TAIL (u32, vsm3me, a, b)
TAIL (u32, vsm3c, a, 1)

ONE (u64m1, vwredsumu_tu, old, a, __riscv_vlmul_trunc_u64m1 (wide))
ONE (f64m1, vfwredusum_tu, old, x, __riscv_vlmul_trunc_f64m1 (z))
ONE (f64m1, vfwredosum_tu, old, x, __riscv_vlmul_trunc_f64m1 (z))

ONE (u32, vid_tu, old)
ONE (u32, vid_mu, m, old)
ONE (f64, vfwcvt_f_f_v_f64m2_tu, old, x)
ONE (f32, vfncvt_f_f_w_f32m1_tu, old, z)

ONE (u32, vclz, a)
ONE (u32, vctz_v_u32m1_m, m, a)

ONE (mask, vmsltu, a, b)
ONE (mask, vmsltu_mu, m, old, a, b)
ONE (mask, vmflt, x, y)
ONE (mask, vmflt_mu, m, old, x, y)
ONE (mask, vmadc, a, b)
ONE (mask, vmand, m, k)
ONE (mask, vmsbf, k)
ONE (mask, vmsbf_mu, m, old, k)
ONE (mask, vlm_v_b32, (uint8_t *) p)
ONE (size_t, vcpop_m_b32_m, m, k)
ONE (long, vfirst, k)

void store_mask (uint8_t *p, mask k, size_t vl) { __riscv_vsm (p, k, vl); }
uint32_t first_integer (u32 a) { return __riscv_vmv_x (a); }
float first_float (f32 x) { return __riscv_vfmv_f (x); }
u32 whole_move (u32 a, u32 b) { return b; }
u32 whole_load (u32 *p) { return *p; }
void whole_store (u32 *p, u32 a) { *p = a; }
