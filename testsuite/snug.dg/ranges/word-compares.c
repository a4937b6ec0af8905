/* A byte and a halfword are compared with constants in registers, not through the stack.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z13 -fplugin-arg-snug-only=word-compares -fdump-rtl-snug_word-compares" } */
volatile int hits;

#define TESTS(name, type, equal, limit)       \
  __attribute__ ((noipa)) void name (long x)  \
  {                                           \
    type narrow = x;                          \
    asm ("" : "+r" (narrow));                 \
    if (narrow == (type) equal)               \
      hits += 1;                              \
    if (narrow > (type) limit)                \
      hits += 2;                              \
  }
TESTS (byte, unsigned char, 0xdc, 0x90)
TESTS (half, unsigned short, 0xdcba, 0x9000)

int
main (void)
{
  /* The bits above the byte or halfword must not count.  */
  for (long x = -0x10000; x < 0x20000; x++)
    {
      hits = 0;
      byte (x);
      if (hits != ((x & 0xff) == 0xdc) + 2 * ((x & 0xff) > 0x90))
        return 1;
      hits = 0;
      half (x);
      if (hits != ((x & 0xffff) == 0xdcba) + 2 * ((x & 0xffff) > 0x9000))
        return 2;
    }
  return 0;
}

/* { dg-final { scan-dump snug_word-compares {[1-9] comparisons of \w+ stay in registers} } } */
/* { dg-final { same-with-debug-info } } */
