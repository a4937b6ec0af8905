/* A constant that is loaded for one branch becomes an immediate.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-static -march=z13 -fno-pie -fno-unroll-loops -fplugin-arg-snug-only=word-compares" } */
volatile int hits;

/* The asm leaves no register for the constant.  */
#define TEST(name, type, test)                                                   \
  __attribute__ ((noipa)) void name (type x, int n)                              \
  {                                                                              \
    for (volatile type v = x; n > 0; n--, v++)                                   \
      {                                                                          \
        asm volatile ("" : : : "r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7",   \
                      "r8", "r9", "r10", "r11", "r12", "r14");                   \
        if (v test)                                                              \
          hits++;                                                                \
      }                                                                          \
  }
TEST (equal, int, == 123456)
TEST (less, int, < -123456)
TEST (above, unsigned, > 0x90000000u)
TEST (wide, unsigned long, > 0x90000000ul)
TEST (too_wide, long, == 0x190000000)

#define CHECK(call, count) if (hits = 0, call, hits != count) return 1;

int
main (void)
{
  CHECK (equal (123450, 10), 1)
  CHECK (less (-123460, 10), 4)
  CHECK (above (0x8ffffffe, 10), 7)
  CHECK (wide (0x8ffffffe, 10), 7)
  CHECK (wide (0x100000000, 3), 3)
  CHECK (too_wide (0x18ffffffe, 10), 1)
  CHECK (too_wide (0x8ffffffe, 10), 0)
  return 0;
}

/* { dg-final { improves-to {\tcl?g?rj} 1 } } */
/* { dg-final { same-with-debug-info } } */
