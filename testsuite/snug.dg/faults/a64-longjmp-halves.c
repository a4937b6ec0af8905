/* __builtin_longjmp restores no register, but early_ra would keep floats in some.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-fdump-rtl-all" } */
static void *buf[5];
__attribute__ ((noipa)) void
leave (void)
{
  asm volatile ("movi v8.8b, 2\n\tmovi v9.8b, 2\n\tmovi v10.8b, 2\n\tmovi v11.8b, 2\n\tmovi v12.8b, 2\n\tmovi v13.8b, 2\n\tmovi v14.8b, 2\n\tmovi v15.8b, 2"
                ::: "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15");
  __builtin_longjmp (buf, 1);
}
struct pair { float x, y; };
__attribute__ ((noipa)) struct pair
step (struct pair p)
{
  if (__builtin_setjmp (buf))
    return p;
  leave ();
  return (struct pair) { 0, 0 };
}
int main (void) { struct pair r = step ((struct pair) { 1, 2 }); return r.x != 1 || r.y != 2; }

/* { dg-final { scan-dump snug_arms {the floats of a struct get registers} } } */
/* { dg-final { scan-dump snug_tuples_guard {early_ra is switched off} } } */
