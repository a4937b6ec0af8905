/* What only shows once the registers are allocated.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-ffixed-r10 -ffixed-r11" } */

void flush (void);
static volatile long out;

/* The seven scratch registers that are left all hold a value.  */
void
crowded (long a, long b, long c, long d, long e, long f)
{
  long g = out;
  if (__builtin_expect (a == b, 0))
    flush ();
  if (__builtin_expect (c == d, 0))
    flush ();
  out = a, out = b, out = c, out = d, out = e, out = f, out = g;
}

/* A word gets to the x87 only through the stack.  */
void
converts (long double *p, long value)
{
  *p = value;
  if (__builtin_expect (value < 0, 0))
    flush ();
  out = value;
}

/* { dg-final { scan-dump snug_frames_dispatch {no register is free to leave the fast paths of crowded} } } */
/* { dg-final { scan-dump snug_frames_dispatch {the fast paths of converts need a frame after all} } } */
