/* With -m31 -mzarch a call keeps only the lower half of a register, so the reload after it stays.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-m31 -mzarch -march=z196" } */
#define OTHERS "r0", "r1", "r2", "r3", "r4", "r5", "f0", "f1", "f2", "f3", "f4", "f5", "f6", "f7", \
  "f8", "f9", "f10", "f11", "f12", "f13", "f14", "f15"

void g (void);

void
f (long long *p, long long *q)
{
  long long a = *p;
  asm volatile ("" : "+r" (a) : : OTHERS);
  g ();
  asm volatile ("" : "+r" (a) : : OTHERS);
  *q = a;
}

/* { dg-final { scan-assembler {brasl[^\n]*\n(?:\tl[^\n]*\n)*\tlg\t%r\d+,\d+\(%r15\)} } } */
