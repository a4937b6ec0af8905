#define advance __attribute__ ((noipa)) hot
#include "rounds.c"
#undef advance
#define advance __attribute__ ((noipa)) cold
#include "rounds.c"

const uint64_t t0[256] = { 1 }, t1[256] = { 2 }, t2[256] = { 3 }, t3[256] = { 4 }, t4[256] = { 5 }, t5[256] = { 6 };

int
main (int count, char **)
{
  uint64_t pool[14] = { 0 };
  (count > 1 ? cold : hot) (pool, 1000);
  return 0;
}
