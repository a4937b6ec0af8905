/* No instruction reads the literal pool, so %r13 holds a value.  */
/* { dg-do run } */
/* { dg-options "-fno-pic -march=z16" } */
#define LATER g ()
#include "unread-pool.h"

/* { dg-final { scan-dump snug_spare-registers {%r13 is free} } } */
/* { dg-final { differs-from-stock } } */
