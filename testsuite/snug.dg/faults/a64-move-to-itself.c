/* early_ra leaves a move of a register to itself, which keeps the register's upper bytes.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-fdump-rtl-all" } */
__attribute__ ((noipa)) void g (void) {}
struct P { float x, y; };
__attribute__ ((noipa)) struct P
f (struct P p, int c, struct P *q)
{
  struct P r = p;
  if (c) r.x += 1; else { g (); r = *q; }
  return r;
}
int main (void) { struct P q = { 5, 6 }, a = f ((struct P) { 1, 2 }, 1, &q), b = f (a, 0, &q); return a.x != 2 || a.y != 2 || b.x != 5 || b.y != 6; }

/* { dg-final { scan-dump snug_arms {the floats of a struct get registers} } } */
/* { dg-final { scan-dump-not snug_tuples_guard {early_ra is switched off} } } */
