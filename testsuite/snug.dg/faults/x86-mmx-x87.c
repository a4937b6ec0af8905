/* The x87 work ends before the MMX work starts, and EMMS follows, as the manuals ask.
   Nothing in the RTL says that the two share registers.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-fno-schedule-insns2 -fplugin-arg-snug-stress=1 -fdump-rtl-snug_halves" } */
typedef int v2 __attribute__ ((vector_size (8)));
__attribute__ ((noipa)) void
f (long double *x, v2 *v)
{
  x[0] = x[1] * x[2] + x[3] * x[4];
  v2 a = v[0];
  asm ("paddd %0, %0" : "+y" (a));
  v[1] = a;
  __builtin_ia32_emms ();
}
int
main (void)
{
  long double x[] = { 0, 2, 3, 4, 5 };
  v2 v[2] = { { 1, 2 } };
  f (x, v);
  return !(x[0] == 26) || v[1][1] != 4;
}

/* { dg-final { scan-dump snug_halves {left f alone: MMX and x87 code share registers} } } */
