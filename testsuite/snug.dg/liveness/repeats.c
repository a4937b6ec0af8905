/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z16 -fdump-rtl-snug_liveness" } */
#include "kernels.h"
SCATTERED (scattered)

/* { dg-final { scan-dump snug_liveness {insn \d+ is rematerialized before insn} } } */
/* { dg-final { improves-to {^\t[a-z].*%sfp} 30 } } */
/* { dg-final { same-with-debug-info } } */
