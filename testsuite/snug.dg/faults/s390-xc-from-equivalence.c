/* If K gets no register, LRA must not take it from its memory to make an XC.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z16 -fno-tree-vectorize -fplugin-arg-snug-split-ranges=off -fdump-rtl-snug_storage" } */
#include "s390-xc-overlap.c"

/* { dg-final { scan-dump snug_storage {may not be taken from memory} } } */
/* { dg-final { scan-assembler-not {\txc\t} } } */
/* { dg-final { appears-with {\txc\t} -fplugin=./other.so -fplugin-arg-other-skip=snug_storage } } */
