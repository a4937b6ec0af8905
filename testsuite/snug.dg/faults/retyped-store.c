/* GCC drops the store that turns a long long into a long, so their alias sets no longer keep the last load in its place.  */
/* { dg-do run } */
/* { dg-options "-fno-schedule-insns -fno-schedule-insns2" } */
__attribute__ ((noipa)) long
retype (void *memory, int i, int j, long k)
{
  long *as_long = memory;
  long long *as_longer = memory;
  as_long[0] = 1;
  as_longer[i] = (k * k + 3) * k / 7;
  long held = as_longer[j];
  as_long[j] = 3;
  as_long[j] = held;
  return as_long[0];
}

int main (void) { return retype (__builtin_malloc (16), 0, 0, 2) != 2; }
