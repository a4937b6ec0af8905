/* Reads 40 words, and mixes each in twice, in an order that cannot change.  */
#include "kernels.h"

#define READ(i) unsigned long w##i = in[i];
#define MIX(i) state = (state ^ w##i) * w##i;
#define ROUNDS(name, between)                                                 \
  __attribute__ ((noipa)) unsigned long name (unsigned long *in, long *other) \
  {                                                                           \
    unsigned long state = 1;                                                  \
    FORTY (READ)                                                              \
    FORTY (MIX)                                                               \
    between;                                                                  \
    FORTY (MIX)                                                               \
    FORTY (MIX)                                                               \
    return state;                                                             \
  }
