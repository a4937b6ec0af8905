/* Inputs and checksums for the small programs that drive each library.  */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* Compresses about as well as prose does.  */
static inline void fill_text (char *text, int size)
{
  static const char words[] = "the register allocator keeps each value close to its users, and "
                              "spills what does not fit while a long block of code runs. ";
  for (int i = 0; i + 8 <= size; i += 8)
    memcpy (text + i, words + next_random () % (sizeof words - 8), 8);
}

static inline void print_bytes (const void *data, size_t size)
{
  fwrite (data, 1, size, stdout);
}

/* Six digits, since GCC and clang fuse different multiplications and additions.  */
static inline void print_energy (const double *values, int count)
{
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i] * values[i] * (i % 7 + 1);
  printf ("%.5e\n", sum);
}
