/* No member of these structs visits an integer register.  */
/* { dg-do compile { target aarch64*-*-* } } */
#include "float-structs.h"

/* { dg-final { improves-to {^\t(?:fmov\t[wx]|fmov\t[sd]\d+, [wx]|bfi\t|sbfx\t)} 0 } } */
/* { dg-final { no-worse-than-stock instructions spills } } */
