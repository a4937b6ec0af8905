/* The pair of brxle is written in halves, so GCC takes it to be live all round the loop.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z16 -fplugin-arg-snug-only=short-pairs" } */
int total;
__attribute__ ((noipa)) void use (int x) { total = total * 10 + x; }
__attribute__ ((noipa)) void lacks (int x) { total += 1000 * x; }

__attribute__ ((noipa)) void
format (const char *text, int given)
{
  for (int taken = 0; *text; text++)
    if (*text == '%')
      {
        if (++taken > given)
          lacks (taken);
        use (taken);
      }
}

int
main (void)
{
  format ("%a%b%", 2);
  return total != 30123;
}

/* { dg-final { scan-dump snug_short-pairs {[1-9] register pairs of \w+ live in one block} } } */
