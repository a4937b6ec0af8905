/* A product of four words by four, row by row.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-fplugin-arg-snug-only=halves,liveness,ranges" } */
typedef unsigned long u64;

void
product (u64 *restrict r, const u64 *a, const u64 *b)
{
  u64 t[8] = { 0 };
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    {
      u64 carry = 0;
#pragma GCC unroll 4
      for (int j = 0; j < 4; j++)
        {
          unsigned __int128 p = (unsigned __int128) a[i] * b[j] + t[i + j] + carry;
          t[i + j] = p;
          carry = p >> 64;
        }
      t[i + 4] = carry;
    }
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++)
    r[i] = t[i];
}

/* { dg-final { improves-to instructions 135 } } */
