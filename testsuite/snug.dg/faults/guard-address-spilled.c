/* An overflow could redirect the check of the canary if the guard's address
   were in the frame.  REPORT looks for it there.  */
/* { dg-do run { target s390x-*-* aarch64*-*-* riscv*-*-* } } */
/* { dg-options "-fstack-protector-strong -fplugin-arg-snug-only=ranges -fplugin-arg-snug-stress=1" } */
#ifdef __s390x__
#define GUARD_BASE __builtin_thread_pointer ()
#else
extern long __stack_chk_guard;
#define GUARD_BASE &__stack_chk_guard
#endif
#define PLAIN __attribute__ ((noipa, no_stack_protector))

char *top;
int found;
PLAIN void fill (char *b) { top = b; b[0] = 0; }

PLAIN void
report (long x)
{
  for (void **p = __builtin_dwarf_cfa (); (char *) p < top; p++)
    found |= *p == GUARD_BASE;
}

PLAIN void
wipe (void)
{
  volatile long junk[200];
  for (int i = 0; i < 200; i++)
    junk[i] = 0;
}

/* On each target, stock GCC has just enough call-saved registers for these and
   the address.  */
#ifdef __s390x__
#define MORE(F)
#else
#define MORE(F) F (4) F (5) F (6) F (7) F (8) F (9)
#endif
#define LOAD(i) long a##i = v[i];
#define STEP(i) a##i += a0;
#define ADD(i) + a##i

__attribute__ ((noipa)) long
f (long *v, int n)
{
  char buf[64];
  fill (buf);
  long a0 = v[0], a1 = v[1], a2 = v[2], a3 = v[3];
  MORE (LOAD)
  while (n--)
    switch (v[n] & 7)
      {
      case 0: a0 += a3; report (a1); break;
      case 1: a1 += a0; a2 ^= a3; MORE (STEP) break;
      case 2: a2 += a1; a3 ^= a1; break;
      case 3: a3 += a2; report (a0); break;
      case 4: a0 += a3; a1 ^= a1; break;
      case 5: a1 += a0; a2 ^= a3; break;
      case 6: a2 += a1; report (a3); break;
      }
  return a0 + a1 + a2 + a3 + buf[0] MORE (ADD);
}

long in[16];

PLAIN int
main (void)
{
  wipe ();
  f (in, 8);
  return found;
}

/* { dg-final { differs-from-stock } } */
