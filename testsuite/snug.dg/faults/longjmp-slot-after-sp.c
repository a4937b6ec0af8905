/* The jump's target must not be reloaded from a slot once the stack and frame pointers are gone.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-snug-stress=4 -fdump-rtl-snug_liveness" } */
__attribute__ ((noipa)) void
leave (void **buffer)
{
  __builtin_longjmp (buffer, 1);
}

/* On s390x both builtins name %r13, so stress changes only this function.  */
long sum (long *p) { return p[0] * p[1] + p[2] * p[3]; }

int
main (void)
{
  void *buffer[5];
  if (!__builtin_setjmp (buffer))
    leave (buffer);
  return 0;
}

/* { dg-final { if {![istarget s390x-*-*]} { scan-dump snug_liveness {of leave alone: it replaces the frame} } } } */
