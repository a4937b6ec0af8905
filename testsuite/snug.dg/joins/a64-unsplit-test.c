/* A branch on a 24-bit number has a pattern that only split1 can split.  */
/* { dg-do compile { target aarch64-*-* } } */
void g (unsigned long);

void
f (unsigned long *p, unsigned long i, int k)
{
  if (k)
    {
      unsigned long old = i;
      i += 0x123457;
      p[i & 7] = i;
      if (!old)
        return g (1);
    }
  if (p[9])
    g (i);
  p[1] = i;
}

/* { dg-final { before-gcc 15 {scan-dump snug_joins_late {cannot test the next limit}} } } */
