/* Input and output for the demo's programs.  */
#include <stdint.h>
#include <stdio.h>

static inline uint32_t next_random (void)
{
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 8;
}

static inline void fill_doubles (double *values, int count)
{
  for (int i = 0; i < count; i++)
    values[i] = next_random () / 16777216.0 - 0.5;
}

static inline void print_bytes (const void *data, size_t size)
{
  fwrite (data, 1, size, stdout);
}
