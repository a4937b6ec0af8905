/* A leaf function computes in %r12.  */
/* { dg-do run } */
/* { dg-options "-fPIC -march=z16" } */
#include "crowd.h"
TWICE (f, (u64 h) { CROWD (); return h; })
int main (void) { return f (3) != f_reference (3); }

/* { dg-final { scan-dump snug_spare-registers {%r12 is free} } } */
/* { dg-final { scan-dump-not snug_spare-registers {Function f_reference} } } */
/* { dg-final { appears-with {\tms?g\w*\t%r12,} } } */
/* { dg-final { same-with-debug-info } } */
