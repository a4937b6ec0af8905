/* A byte that is read again can become the operand of its comparison.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z196 -fplugin-arg-snug-stress=1" } */
#include "many.h"

#define LOAD(i) word v##i = in[i] * in[i + 9];
#define STORE(i) out[i] = v##i + extra;

int
f (word *__restrict out, const word *__restrict in, const unsigned char *__restrict bytes)
{
  unsigned char byte = *bytes;
  word extra = byte;
  MANY (LOAD)
  MANY (STORE)
  if (byte > 1)
    out[20] = 0;
  return 0;
}

/* { dg-final { differs-from-stock } } */
