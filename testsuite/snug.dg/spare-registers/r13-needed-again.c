/* LRA puts a constant in the pool after %r13 was freed.  */
/* { dg-do run } */
/* { dg-options "-fno-pic -march=z16" } */
#define LATER g (); h += (long) ((int) h * 1.2345)
#include "unread-pool.h"

/* { dg-final { scan-dump snug_spare-registers {%r13 is free} } } */
/* { dg-final { appears-with {\tlarl\t%r13,} } } */
