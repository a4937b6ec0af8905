/* visible.gdb looks at the variables once in each copy.  */

volatile long is_full, first, second;
__attribute__ ((noipa)) void flush (void) { is_full = 0; }

__attribute__ ((noipa)) long
put (long a, long b)
{
  long product = a * b + 1;
  if (__builtin_expect (is_full, 0))
    flush ();
  first = a;
  second = product;
  second = b;
  second = a;
  return product;
}

int
main (void)
{
  put (5, 7);
  is_full = 1;
  return put (2, 3) != 7;
}
