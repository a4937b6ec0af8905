/* In each function the second load may read what the first store wrote.  */
/* { dg-final { keeps-accesses-in-order } } */

#include <riscv_vector.h>

#define STRIP(out, in) \
  __riscv_vse32 (out, __riscv_vmul (__riscv_vle32_v_i32m1 (in, vl), k, vl), vl)

void plain (int *a, int *b, int k, size_t vl) { STRIP (a, b); STRIP (a + vl, b + vl); }

void same_base (int *restrict a, int k, size_t vl) { STRIP (a + 4, a); STRIP (a + 64, a + 5); }

int *volatile hidden;
void escaped (int *restrict a, int *b, int k, size_t vl)
{
  hidden = a;
  int *copy = hidden;
  STRIP (a, b);
  STRIP (b, copy);
}

void either (int *restrict a, int *restrict b, int k, size_t vl)
{
  STRIP (a, b);
  STRIP (b, k & 1 ? a : b + 1);
}

int array[256], other[256];
extern int second_name[256] __attribute__ ((alias ("array")));
void two_names (int k, size_t vl) { STRIP (array, other); STRIP (other, second_name); }

void global (int *a, int k, size_t vl) { STRIP (array, other); STRIP (other, a); }

/* GCC gives both arrays one stack slot.  */
void shared_slot (int *restrict a, int *restrict b, int k, size_t vl)
{
  { int x[64]; STRIP (x, a); STRIP (a, x); }
  { int y[64]; STRIP (y, a); STRIP (a, y); }
}

void strided (int k, size_t vl, long stride)
{
  STRIP (array, other);
  __riscv_vse32 (array, __riscv_vlse32_v_i32m1 (other, stride, vl), vl);
}

void indexed (vuint32m1_t offsets, int k, size_t vl)
{
  STRIP (array, other);
  __riscv_vse32 (array, __riscv_vluxei32 (other, offsets, vl), vl);
}

void segments (int *a, int *b, int k, size_t vl)
{
  STRIP (a, b);
  __riscv_vsseg2e32 (a, __riscv_vlseg2e32_v_i32m1x2 (b, vl), vl);
}

size_t fault_first (int *restrict a, int *restrict b, int k, size_t vl)
{
  STRIP (a, b);
  vint32m1_t x = __riscv_vle32ff_v_i32m1 (b + vl, &vl, vl);
  __riscv_vse32 (a, x, vl);
  return vl;
}
