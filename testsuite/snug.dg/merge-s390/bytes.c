/* A byte or halfword is loaded with LLC or LLH unless something needs the bits above it.  */
/* { dg-do run } */
typedef unsigned char byte;
#define TEST __attribute__ ((noipa))

TEST void
copied (const byte *p, byte *q, long n)
{
  for (byte c = *p, next; n--; c = next)
    next = q[n], q[n] = c;
}

/* RISBG names the whole register, but takes four bits.  */
TEST long
scaled (const byte *p, const long *table)
{
  long sum = 0;
  byte c = *p;
  do
    sum += table[c & 15], c = *++p;
  while (c > 7);
  return sum;
}

TEST unsigned
byte_inserted (unsigned a, const byte *p)
{
  union { unsigned word; byte parts[4]; } u = { a };
  u.parts[3] = *p;
  return u.word * 3;
}

TEST unsigned
half_inserted (unsigned a, const unsigned short *p)
{
  union { unsigned word; unsigned short parts[2]; } u = { a };
  u.parts[1] = *p;
  return u.word * 3;
}

int
main (void)
{
  static const byte text[] = { 0xf3, 0x83, 0 };
  static const long table[16] = { [3] = 77 };
  static const unsigned short half = 0x8765;
  byte row[] = { 1, 2, 3 };
  copied (text, row, 3);
  return row[0] != 2 || row[1] != 3 || row[2] != 0xf3 || scaled (text, table) != 154
         || byte_inserted (0x11223344, text) != 0x112233f3 * 3
         || half_inserted (0x11223344, &half) != 0x11228765 * 3;
}

/* { dg-final { improves-to {\ticy?\t} 1 } } */
/* { dg-final { scan-dump-times snug_merge {merges into %r\d+: a false read, removed} 4 } } */
/* { dg-final { scan-dump-times snug_merge {kept: the other bits may be live} 2 } } */
/* { dg-final { same-with-debug-info } } */
