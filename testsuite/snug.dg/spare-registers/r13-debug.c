/* Only a debug instruction names the pool.  GCC gives that a base register too.  */
/* { dg-do run } */
/* { dg-options "-fno-pic -march=z16 -g" } */
#define LATER g ()
#include "unread-pool.h"

/* { dg-final { scan-dump snug_spare-registers {%r13 is free} } } */
/* { dg-final { same-with-debug-info } } */
