/* The prologue sees that %r12 is in use, but its load of the GOT's address must not survive.  */
/* { dg-options "-fPIC -march=z16" } */
#include "crowd.h"
void g (void);
u64 f (u64 h) { CROWD (g ()); return h; }

/* { dg-final { scan-assembler {\t[a-z]+\t%r12,} } } */
/* { dg-final { differs-from-stock } } */
/* { dg-final { scan-assembler-not {_GLOBAL_OFFSET_TABLE_} } } */
