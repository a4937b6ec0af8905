/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-m32 -fPIC" } */
#include "put.h"

PUT (finds_total)

/* { dg-final { scan-dump snug_frames {declined: it sets its GOT pointer on entry} } } */
