/* Loops whose exit test reads the counter's old value.  */
#define KERNEL __attribute__ ((noipa)) void

KERNEL
inclusive (int *to, const int *from, long last)
{
  for (int i = 0; i < last + 1; i++)
    to[from[i]] = i;
}

KERNEL
postincrement (int *to, const int *from, long last)
{
  unsigned long i = 0;
  do
    to[from[i]] += i;
  while (i++ != last);
}

KERNEL
downwards (int *to, const int *from, long last)
{
  unsigned long i = last, first = from[0];
  do
    to[from[i]] ^= i;
  while (i-- != first);
}

KERNEL
pointer (int *to, const int *from, long last)
{
  const int *end = from + last;
  do
    to[*from] += (long) from & 4;
  while (from++ != end);
}

KERNEL
narrow (int *to, const int *from, long last)
{
  unsigned i = from[0], end = last * 3;
  do
    to[i & 7] += i;
  while ((i += 3) - 3 != end);
}

KERNEL
with_branch (int *to, const int *from, long last)
{
  unsigned long i = 0;
  do
    if (from[i] & 1)
      to[from[i]] = i;
  while (i++ != last);
}
