/* { dg-do run } */
/* { dg-options "-ffp-contract=off -g -fplugin-arg-snug-stress=7" } */
#include "execute.c"

/* { dg-final { differs-from-stock } } */
