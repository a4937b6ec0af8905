/* Default mode.  s390x swaps 16 bits with lrvr and srl, on a paradoxical subreg of an HImode pseudo.
   Splitting stores that pseudo in an HImode slot between the two, which drops the wanted bits.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z16 -fdump-rtl-snug_liveness" } */
typedef unsigned u32;
typedef unsigned short u16;
#define SWAP __builtin_bswap16

__attribute__ ((noipa)) u32
f (u32 *p, u32 *q, u32 k)
{
  u32 a0 = p[0] ^ p[12]; q[0] = a0 + a0; u32 a1 = p[1] ^ p[11]; q[1] = a1 + a0;
  u32 a2 = p[2] + k; q[2] = a2 + a0; u32 a3 = p[3] + k; u32 a4 = p[4] ^ p[1]; q[4] = a4 + a1;
  u32 a5 = p[5] ^ p[1]; u32 a6 = p[6] + k; q[6] = a6 + a6; u32 a7 = p[7] * k; q[7] = a7 + a1;
  u32 a8 = p[8] ^ p[9]; u32 a9 = p[9] + k; u32 a10 = p[10] * k; q[10] = a10 + a1;
  u32 a11 = p[11] ^ p[1]; q[11] = a11 + a10; u32 a12 = p[12] * k; u32 a13 = p[13] ^ p[14];
  u32 a14 = p[14] * k; q[14] = a14 + a2; u32 a15 = p[15] + k; u32 a16 = p[16] * k;
  u32 a17 = p[17] * k; u16 h0 = SWAP (a0); q[32] = a0 + p[0]; q[33] = a1 + p[1];
  u16 h2 = SWAP (a2); q[34] = a1 + p[2]; u16 h3 = SWAP (a3); u16 h4 = SWAP (a4);
  u16 h5 = SWAP (a5); q[37] = a4 + p[5]; u16 h6 = SWAP (a6); u16 h7 = SWAP (a7);
  u16 h8 = SWAP (a8); u16 h9 = SWAP (a9); u16 h10 = SWAP (a10); u16 h11 = SWAP (a11);
  u16 h12 = SWAP (a12); u16 h13 = SWAP (a13); u16 h14 = SWAP (a14); u16 h15 = SWAP (a15);
  u16 h16 = SWAP (a16); u16 h17 = SWAP (a17); q[49] = a9 + p[17]; k = k * 3 + h14;
  k = k * 3 + h12; k = k * 3 + h17; k = k * 3 + h10; k = k * 3 + h5; k = k * 3 + h0;
  q[71] = h7 + h12; q[79] = h15 + h4; q[66] = h2 + h5; q[67] = h3 + h7; q[75] ^= h11;
  k = k * 3 + h13; q[72] = h8 + h9; k = k * 3 + h16; k = k * 3 + h6; q[68] = h4 + h10; return k;
}

int
main (void)
{
  static u32 p[18], q[80];
  for (int i = 0; i < 18; i++)
    p[i] = 0x9e3779b9u * (i + 1);
  u32 sum = f (p, q, 0x12345);
  for (int i = 0; i < 80; i++)
    sum = sum * 31 + q[i];
  __builtin_printf ("%08x\n", sum);
  return sum != 0x97ba768a;
}

/* { dg-final { scan-dump snug_liveness {gets no slot: it holds more bits than its mode} } } */
/* { dg-final { scan-dump snug_liveness {split \d+ live ranges} } } */
/* { dg-final { differs-from-stock } } */
