/* A byte that goes round a loop, and one that meets a constant, are extended by their loads.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z16" } */
long
scan (const unsigned char *p, const unsigned char *table)
{
  long n = 0;
  for (unsigned char c; (c = *p++);)
    if (table[c] & 8)
      n++;
    else if (c == '"')
      break;
  return n;
}

int
next (unsigned char *p, long i, long n)
{
  if (i >= n)
    return -1;
  unsigned char c = p[i];
  p[0] = c;
  return c;
}

/* { dg-final { before-gcc 15 {improves-to {\t(llg?cr|lgfr)\t} 0} } } */
/* { dg-final { same-with-debug-info } } */
