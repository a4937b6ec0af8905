/* Two ways lead out of the fast path, and each gets a prologue.  */

void flush (void);

void
twice (volatile long *p, long value)
{
  if (__builtin_expect (p[0], 0))
    flush ();
  p[1] = value;
  if (__builtin_expect (p[2], 0))
    flush ();
  p[3] = value;
}

/* { dg-final { scan-dump snug_frames_dispatch {2 ways share a prologue} } } */
/* { dg-final { scan-dump snug_frames_thread {each of 2 ways has its own prologue} } } */
/* { dg-final { differs-from-stock } } */
/* { dg-final { same-with-debug-info } } */
