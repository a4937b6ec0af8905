/* Only a trap leaves the loop, and its handler needs the caller's registers.  */
/* { dg-do compile } */
/* { dg-options "-fexceptions -fnon-call-exceptions" } */
void grow (long);

long
spin (volatile long *p, long n)
{
  if (n < 0)
    for (;;)
      *p++ += n;
  if (n > 100)
    grow (n);
  return *p + n;
}

/* { dg-final { scan-dump snug_frames {declined: a path that only a trap leaves} } } */
