/* The jump's target must not be reloaded from a slot once the stack and frame pointers are gone.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-snug-stress=4 -fdump-rtl-snug_liveness" } */
__attribute__ ((noipa)) void
leave (void **buffer)
{
  __builtin_longjmp (buffer, 1);
}

int
main (void)
{
  void *buffer[5];
  if (!__builtin_setjmp (buffer))
    leave (buffer);
  return 0;
}

/* { dg-final { scan-dump snug_liveness {of leave alone: it replaces the frame} } } */
