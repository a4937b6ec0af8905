/* A comparison of a byte and its branch are at most two instructions.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z13 -fno-unroll-loops -fplugin-arg-snug-only=word-compares" } */
typedef unsigned char byte;
volatile int hits;

#define TEST(name, test)                                                \
  __attribute__ ((noipa)) void name (const byte *table, long i)         \
  {                                                                     \
    if (table[i] test)                                                  \
      hits += 1;                                                        \
    hits += 2;                                                          \
  }
TEST (nonzero, != 0)
TEST (equal, == 127)
TEST (above, > 200)
TEST (below, < 130)
/* Equality with so large a number has no such form.  */
TEST (large, == 200)

#define CHECK(name, test) \
  if (hits = 0, name (table, i), hits != 2 + (i test)) return 1;

int
main (void)
{
  static byte table[256];
  for (int i = 0; i < 256; i++)
    {
      table[i] = i;
      CHECK (nonzero, != 0) CHECK (equal, == 127) CHECK (above, > 200)
      CHECK (below, < 130) CHECK (large, == 200)
    }
  return 0;
}

/* { dg-final { improves-to {\tcli\t} 1 } } */
/* { dg-final { same-with-debug-info } } */
