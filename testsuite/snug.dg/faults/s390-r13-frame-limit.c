/* New slots would take the frame past 524287 bytes before IRA, which would set %r13 aside
   and reject the asm.  So snug leaves it alone.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z16 -fno-tree-vectorize" } */
#ifndef SIZE
#define SIZE 524080
#endif
__attribute__ ((noipa)) void g (char *b) {}
#define R(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12) F(13) F(14) F(15) F(16) F(17) F(18) F(19) F(20) F(21) F(22) F(23)
#define LOAD(i) unsigned long a##i = h = h * p[i] + 1;
#define MIX1(i) h = (h ^ a##i) * 31;
#define MIX2(i) h = (h + a##i) * 33;
__attribute__ ((noipa)) unsigned long
f (unsigned long *p, unsigned long h)
{
  char b[SIZE];
  g (b);
  R (LOAD) R (MIX1) R (MIX2)
  asm volatile ("" ::: "r13");
  return h;
}
unsigned long p[24];
int main (void) { f (p, 1); return 0; }

/* { dg-final { same-as-stock } } */
