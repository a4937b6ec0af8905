/* { dg-do run } */
#include "casts.h"
#include "hash.h"

__attribute__ ((optimize ("O1"))) int
main (void)
{
  void (*kernels[]) (const wide *, long, wide *)
    = { one_sum, two_sums, given_start, nested, with_tail, conditional };
  wide in[9], out[2] = { { 3, 4 } };
  for (int i = 0; i < 9; i++)
    in[i] = (wide) { 0x1234567f89abcdefUL * (i + 1), ~i };
  for (int k = 0; k < 6; k++)
    for (long n = 0; n < 9; n++)
      kernels[k] (in, n, out), note (out, sizeof out);
  RETURN_HASH (0xfd3f41134404e922, 0x433fed8b8e920f55);
}

/* { dg-final { scan-dump snug_joins {vectors with the same bits} } } */
/* { dg-final { before-gcc 15 {improves-to {\t(movdqa\t%xmm\d+, %|mov\tv|vmv1r|vlr\t)} [expr {[istarget x86_64-*-*] ? 10 : 4}]} } } */
/* { dg-final { same-with-debug-info } } */
