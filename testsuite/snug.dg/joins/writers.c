/* A variable's next value is computed while its last one is still needed.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-snug-joins-steps=writers -fno-tree-vectorize" } */
#define KERNEL __attribute__ ((noipa))

KERNEL long *
push_positive (long *top, const long *in, long n)
{
  for (long i = 0; i < n; i++)
    if (in[i] > 0)
      *top++ = in[i] * 3, *top++ = i;
  return top;
}

KERNEL char *
put_digits (char *out, unsigned long x)
{
  do
    {
      unsigned long rest = x >> 3;
      *out++ = '0' + (x & 7);
      x = rest;
    }
  while (x);
  return out;
}

KERNEL unsigned long
mix (unsigned long a, unsigned long *out, long n)
{
  while (n--)
    {
      unsigned long next = a ^ n;
      out[n] = a * a;
      a = next;
    }
  return a;
}

int
main (void)
{
  long in[] = { 2, -1, 5 }, stack[4];
  unsigned long squares[3];
  char text[4];
  return push_positive (stack, in, 3) != stack + 4 || stack[2] != 15 || stack[3] != 2
         || put_digits (text, 0123) != text + 3 || text[0] != '3' || text[2] != '1'
         || mix (5, squares, 3) != 6 || squares[1] != 49;
}

/* { dg-final { if {[istarget aarch64*-*-*]} {before-gcc 15 {improves-to in_loops 22}} } } */
/* { dg-final { same-with-debug-info } } */
