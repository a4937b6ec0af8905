/* Both planes go through one register group unless they are renamed.  */
/* { dg-final { spreads-over 4 } } */
/* { dg-final { scan-assembler-not {\tv\S+\tv([1-35-79]|1[013-57-9]|2[1-35-79]|3[01]),} } } */
/* { dg-final { no-worse-than-stock instructions } } */

#include "../../../bench/merge/cases/m4_affine.c"
