/* { dg-do run } */
/* { dg-options "-g -fplugin-arg-snug-stress=3" } */
#include "rereads.c"

/* { dg-final { differs-from-stock } } */
