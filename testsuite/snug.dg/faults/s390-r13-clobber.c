/* An asm clobbers %r13 after the last use of the literal pool: snug leaves it alone.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z16 -fno-tree-vectorize -fdump-rtl-snug_invariants" } */
__attribute__ ((noipa)) void g (void) {}
#define R(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9)
#define LOAD(i) long a##i = p[i];
#define STORE(i) p[i] = a##i + 1;
__attribute__ ((noipa)) void
f (long *p)
{
  R (LOAD)
  p[10] ^= 0x123456789abcdef1;
  g ();
  asm volatile ("lghi %%r13,0" ::: "r13", "memory");
  R (STORE)
}
long a[11];
int main (void) { f (a); return a[10] != 0x123456789abcdef1 || a[9] != 1; }

/* { dg-final { scan-dump snug_invariants {left f alone: it names} } } */
