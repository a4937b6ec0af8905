/* A store with a negative stride writes below the MEM that its RTL names.  It overwrites p[-2].  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv -fno-schedule-insns -fdump-rtl-snug_liveness" } */
#include <riscv_vector.h>
#include <stdint.h>
__attribute__((noipa)) int f(int32_t *restrict out,const int32_t *restrict in,int32_t *restrict p,size_t m){
vint32m4_t a0=__riscv_vle32_v_i32m4(in+0,m);
vint32m4_t a1=__riscv_vle32_v_i32m4(in+32,m);
vint32m4_t a2=__riscv_vle32_v_i32m4(in+64,m);
vint32m4_t a3=__riscv_vle32_v_i32m4(in+96,m);
vint32m4_t a4=__riscv_vle32_v_i32m4(in+128,m);
vint32m4_t a5=__riscv_vle32_v_i32m4(in+160,m);
vint32m4_t a6=__riscv_vle32_v_i32m4(in+192,m);
vint32m4_t a7=__riscv_vle32_v_i32m4(in+224,m);
vint32m4_t a8=__riscv_vle32_v_i32m4(in+256,m);
p[-2]=9;
a0=__riscv_vadd_vv_i32m4(a0,a8,m);
a1=__riscv_vadd_vv_i32m4(a1,a0,m);
a2=__riscv_vadd_vv_i32m4(a2,a0,m);
a3=__riscv_vadd_vv_i32m4(a3,a3,m);
a4=__riscv_vadd_vv_i32m4(a4,a8,m);
a5=__riscv_vadd_vv_i32m4(a5,a0,m);
a6=__riscv_vadd_vv_i32m4(a6,a8,m);
a7=__riscv_vadd_vv_i32m4(a7,a5,m);
__riscv_vsse32_v_i32m4(p,-4,a8,m);
a8=__riscv_vadd_vv_i32m4(a8,a8,m);
__riscv_vse32_v_i32m4(out+0,a0,m);
__riscv_vse32_v_i32m4(out+32,a1,m);
__riscv_vse32_v_i32m4(out+64,a2,m);
__riscv_vse32_v_i32m4(out+96,a3,m);
__riscv_vse32_v_i32m4(out+128,a4,m);
__riscv_vse32_v_i32m4(out+160,a5,m);
__riscv_vse32_v_i32m4(out+192,a6,m);
__riscv_vse32_v_i32m4(out+224,a7,m);
__riscv_vse32_v_i32m4(out+256,a8,m);
return 0;}
int32_t in[1024], out[1024], p[8];
int main (void) { f (out, in, p + 4, 4); return p[2] != 0; }

/* { dg-final { scan-dump snug_liveness {reordered 1 block of f} } } */
/* { dg-final { differs-from-stock } } */
