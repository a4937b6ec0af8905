/* s390.md takes the carry out of alcgr for the test "c + a + b < a", which is wrong if b has all bits set.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z13 -fdump-rtl-snug_halves" } */
typedef unsigned long u64;
typedef unsigned __int128 u128;

__attribute__ ((noipa)) u64
from_carry (u64 high, u64 low, u64 x, u64 y)
{
  u64 t = high + (u64) (((u128) low + x) >> 64);
  return y + t < y;
}

__attribute__ ((noipa)) u64
from_sum (u64 high, u64 low, u64 x, u64 y)
{
  u64 t = (((u128) high << 64 | low) + x) >> 64;
  return y + t < y;
}

int main (void) { return from_carry (-1, -1, 1, 5) || from_sum (-1, -1, 1, 5); }

/* { dg-final { scan-dump-times snug_halves {are split} 2 } } */
