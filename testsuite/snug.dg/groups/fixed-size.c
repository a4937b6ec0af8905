/* Which register holds the second half of 32 bytes depends on the machine's vector length.  */
/* { dg-options "-mrvv-max-lmul=m2 -fplugin-arg-snug-stress=1 -fdump-rtl-snug_tuples" } */
typedef int half __attribute__ ((vector_size (16)));
typedef int whole __attribute__ ((vector_size (32)));

void
join (whole *p, const half *q, long n)
{
  for (; n--; p++, q += 2)
    *p += __builtin_shufflevector (q[0] + q[1], q[0] * q[1], 0, 1, 2, 3, 4, 5, 6, 7);
}

/* { dg-final { scan-dump snug_tuples {declined: part of a vector register is accessed} } } */
/* { dg-final { same-as-stock } } */
