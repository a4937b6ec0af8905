/* { dg-do run } */
#include "structs.h"
#include "hash.h"

__attribute__ ((optimize ("O1"))) int
main (void)
{
  struct rgb a = { { 1, 2, 3 } }, b = { { 5, 8, 13 } };
  NOTE (blend (a, b, 0.5f)), NOTE (dot (a, b)), NOTE (grey (7));
  NOTE (scale ((struct mixed) { { 1, 2 }, 3 })), NOTE (rotate ((struct ints) { { 4, 5, 6 } }));
  NOTE (step ((struct shorts) { { 7, 8, 9 } })), NOTE (twice ((struct floats) { { 1, 2, 3, 4 } }));
  RETURN_HASH (0x4b365c9821e91ce5, 0xedba75dab3746a9c);
}

/* { dg-final { if {[istarget x86_64-*-*]} {before-gcc 15 {scan-dump snug_joins_early {does not go through the frame}}} } } */
/* { dg-final { if {[istarget x86_64-*-*]} {before-gcc 15 {improves-to {\t(movss|mulss|movd)\t[^\n]*\(%rsp} 9}} } } */
/* { dg-final { same-with-debug-info } } */
