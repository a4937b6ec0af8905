/* For checker.exp.  */
typedef unsigned long word;
typedef word two __attribute__ ((vector_size (16)));
union mixed { double d[3]; word w[3]; };
void opaque (word, word);
/* The asm keeps all the stores.  */
#define LOAD_FIRST(u) word w = u.w[0]; asm volatile ("" : : "m" (u)); return w

void shift_test (word a, word b, word *p, word *q) /* operands that have not moved by the same amount */
{
  *p = a + 1, *q = b + 2;
  if (a == b)
    opaque (0, 0);
}

#ifndef __s390x__
word forward_first (double x, double y) /* committed */
{
  union mixed u;
  u.d[0] = x, u.d[1] = y;
  LOAD_FIRST (u);
}

word forward_second (double x, double y) /* operand 1 .* holds */
{
  union mixed u;
  u.d[0] = x, u.d[1] = y;
  LOAD_FIRST (u);
}

word forward_first__overwritten (double x, double y) /* operand 1 .* holds */
{
  union mixed u;
  u.d[0] = x;
  asm volatile ("" : : "m" (u));
  u.d[0] = y;
  LOAD_FIRST (u);
}

word forward_first__perhaps_overwritten (double x, double y, int i) /* operand 1 .* holds */
{
  union mixed u;
  u.d[0] = x, u.d[i] = y;
  LOAD_FIRST (u);
}
#endif

#if defined __x86_64__ || defined __s390x__
word take_second (word a, word b, word c) /* committed */
{
  two v = { a, b };
  if (c)
    v = (two) { c, b };
  return v[1];
}

word take_first (word a, word b, word c) /* holds|leaves */
{
  two v = { a, b };
  if (c)
    v = (two) { c, b };
  return v[1];
}
#endif
