/* X lives across setjmp, so LRA reloads it for each use.  The first reload after setjmp must stay.  */
/* { dg-do run } */
#include <setjmp.h>

jmp_buf back;
volatile long jumps, left, right;

__attribute__ ((noipa)) void
jump_once (void)
{
  if (jumps++ == 0)
    longjmp (back, 1);
}

__attribute__ ((noipa)) long
f (long x)
{
  setjmp (back);
  right = x;
  if (jumps)
    left = x;
  right = x;
  jump_once ();
  return x;
}

int main (void) { return f (5) != 5 || jumps != 2 || left != 5 || right != 5; }

/* { dg-final { scan-dump snug_reload-once {[1-9][0-9]* reloads and} } } */
/* { dg-final { same-with-debug-info } } */
