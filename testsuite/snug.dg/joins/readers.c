/* { dg-do run } */
#include "readers.h"
#include "hash.h"

__attribute__ ((optimize ("O1"))) int
main (void)
{
#define TRY(name, type, a, b, c) \
  { type x[2] = { a, b }, y[2] = { b, c }, z[3] = { c, a, b }; \
    name (x, y, z, 2), note (x, sizeof x), note (y, sizeof y); }
  floats f = { 1, 2, 3, 4 };
  words w = { 100, 2000, 30000, 400000 };
  TRY (butterfly, floats, f, f + 1, f * 2)
  TRY (subtracting, floats, f, f + 1, f * 2)
  TRY (integers, words, w, w + 9, w * 3)
  TRY (shifted, words, w, w + 9, w * 3)
  TRY (scalars, unsigned long, 12345, 67890, 13579)
  TRY (doubles, double, 2, 4, 8)
  RETURN_HASH (0x2e27f109942448f, 0xda0ec056dc514dfd);
}

/* These vector instructions have a separate result on RISC-V and s390x.  */
/* { dg-final { if {[istarget x86_64-*-*]} {before-gcc 15 {improves-to {\tmov(aps|dqa)\t%xmm\d+, %} 2}} } } */
/* { dg-final { if {[istarget aarch64*-*-*]} {before-gcc 15 {improves-to {\tmov\tv} 0}} } } */
/* { dg-final { same-with-debug-info } } */
