/* A polynomial hash in three limbs keeps its sums off the stack.  */
/* { dg-do compile { target s390x-*-* } } */
typedef unsigned long u64;
typedef unsigned __int128 u128;

void hot (u64 *h, const u64 *m, const u64 *end, u64 r0, u64 r1)
{
  u64 h0 = h[0], h1 = h[2], h2 = h[4], s1 = r1 + (r1 >> 2);
  for (; m < end; m += 2)
    {
      u128 t = (u128) h0 + m[0];
      h0 = t;
      t = (u128) h1 + m[1] + (u64) (t >> 64);
      h1 = t;
      h2 += (u64) (t >> 64) + 1;
      u128 lo = (u128) h0 * r0 + (u128) h1 * s1;
      u128 hi = (u128) h0 * r1 + (u128) h1 * r0 + h2 * s1 + (u64) (lo >> 64);
      h2 = h2 * r0 + (u64) (hi >> 64);
      t = (u128) (u64) lo + (h2 >> 2) * 5;
      h0 = t;
      t = (u128) (u64) hi + (u64) (t >> 64);
      h1 = t;
      h2 = (h2 & 3) + (u64) (t >> 64);
    }
  h[0] = h0, h[2] = h1, h[4] = h2;
}

/* { dg-final { before-gcc 15 {improves-to {\tvaq\t} 0} } } */
/* { dg-final { before-gcc 15 {improves-to in_loops 58} } } */
