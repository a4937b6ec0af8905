/* Each hint is the opposite of what happens.  */

long calls, total;
__attribute__ ((noipa)) void flush (void) { calls++; }

#define PUT(name, hint)                                                        \
  __attribute__ ((noipa)) long name (long is_full, long value)                 \
  {                                                                            \
    if (__builtin_expect_with_probability (is_full != 0, hint, 0.999))         \
      flush ();                                                                \
    total = (total ^ value) * 3 + (value >> 2);                                \
    return value + 1;                                                          \
  }
PUT (always_calls, 0)
PUT (seldom_calls, 1)

int
main (void)
{
  long sum = 0;
  for (long i = 0; i < 1000; i++)
    {
      total = 0;
      sum += always_calls (1, i) + seldom_calls (i % 100 == 0, i);
    }
  return calls != 1010 || sum != 1001000;
}
