/* Accumulators that are declared with one type of element and worked on with another.  */
typedef long long wide __attribute__ ((vector_size (16)));
typedef int ints __attribute__ ((vector_size (16)));
typedef unsigned words __attribute__ ((vector_size (16)));
typedef unsigned short halves __attribute__ ((vector_size (16)));
#define ADD(type, a, b) ((wide) ((type) (a) + (type) (b)))
#define KERNEL __attribute__ ((noipa)) void

KERNEL
one_sum (const wide *p, long n, wide *out)
{
  wide sum = { 0 };
  for (long i = 0; i < n; i++)
    sum = ADD (words, sum, p[i]);
  out[0] = sum, out[1] = (wide) ((ints) sum >> 3);
}

KERNEL
two_sums (const wide *p, long n, wide *out)
{
  wide a = { 0 }, b = { 0 };
  for (long i = 0; i < n; i++)
    a = ADD (words, a, p[i]), b = ADD (halves, b, p[i]);
  out[0] = a + b, out[1] = ADD (words, (ints) a >> 1, (halves) b >> 2);
}

KERNEL
given_start (const wide *p, long n, wide *out)
{
  wide sum = out[0];
  for (long i = 0; i < n; i++)
    sum = ADD (words, sum, p[i]);
  out[0] = sum << 1, out[1] = (wide) ((ints) sum >> 3);
}

KERNEL
nested (const wide *p, long n, wide *out)
{
  wide sum = { 0 };
  for (long row = 0; row < n; row++)
    {
      for (long i = 0; i < row; i++)
        sum = ADD (words, sum, p[i]);
      out[row & 1] = (wide) ((ints) sum >> 1) + sum;
    }
}

KERNEL
with_tail (const wide *p, long n, wide *out)
{
  wide sum = { 0 };
  long i = 0;
  for (; i + 2 <= n; i += 2)
    sum = ADD (words, sum, p[i] ^ p[i + 1]);
  if (i < n)
    sum = ADD (words, sum, p[i]);
  out[0] = sum << 1, out[1] = (wide) ((ints) sum >> 3);
}

KERNEL
conditional (const wide *p, long n, wide *out)
{
  wide sum = { 1, 2 };
  for (long i = 0; i < n; i++)
    if (((const char *) p)[i] & 1)
      sum = ADD (halves, sum, p[i]);
  out[0] = sum << 1, out[1] = (wide) ((ints) sum >> 3);
}
