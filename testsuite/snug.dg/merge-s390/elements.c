/* A scalar in a vector register is loaded into all elements.  A real insertion stays.  */
/* { dg-do run } */
typedef int ints __attribute__ ((vector_size (16)));

#define SCALAR(name, type)                                   \
  __attribute__ ((noipa)) void name (type *p, type *q)       \
  {                                                          \
    register type x asm ("v20") = *p;                        \
    asm volatile ("" : : : "memory");                        \
    asm volatile ("" : "+v" (x));                            \
    *q = x;                                                  \
  }
SCALAR (seen_by_asm, double)

/* More values than there are floating-point registers.  */
#define EACH(f) f (0) f (1) f (2) f (3) f (4) f (5) f (6) f (7) f (8) f (9) f (10) f (11) f (12) f (13)
#define LOAD(i) double x##i = p[i];
#define STORE(i) p[13 - i] = x##i * x##i;

__attribute__ ((noipa)) void
many (double *p)
{
  EACH (LOAD)
  asm volatile ("" : : : "memory");
  EACH (STORE)
}

__attribute__ ((noipa)) ints
inserted (ints v, const int *p)
{
  v[0] = *p;
  return v;
}

int
main (void)
{
  double row[14], copy;
  for (int i = 0; i < 14; i++)
    row[i] = i;
  many (row);
  for (int i = 0; i < 14; i++)
    if (row[13 - i] != i * i)
      return 1;
  seen_by_asm (row, &copy);
  int five = 5;
  ints v = inserted ((ints){ 1, 2, 3, 4 }, &five);
  return copy != 169 || v[0] != 5 || v[1] != 2 || v[3] != 4;
}

/* { dg-final { improves-to {\tvleg\t} 1 } } */
/* { dg-final { scan-dump-times snug_merge {kept: the other bits may be live} 1 } } */
/* { dg-final { same-with-debug-info } } */
