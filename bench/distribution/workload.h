/* What a driver gives to harness.c, and gets from it.  */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It is timed many times in one process, so every call must do the same work.  A zero byte
   follows INPUT.  */
void workload (const unsigned char *input, size_t size);

void checksum_bytes (const void *data, size_t size);
void checksum_number (uint64_t number);
__attribute__ ((noreturn)) void fail (const char *condition);

#ifdef __cplusplus
}
#endif

#define REQUIRE(condition) ((condition) ? (void) 0 : fail (#condition))
#define COUNT(array) (sizeof (array) / sizeof *(array))

static inline void checksum_string (const char *text) { checksum_bytes (text, strlen (text)); }

/* Reads the "speech" input.  */
static inline void read_samples (short *samples, const unsigned char *input, int count)
{
  for (int i = 0; i < count; i++)
    samples[i] = (short) (input[2 * i] | input[2 * i + 1] << 8);
}

/* Takes each byte as a number between -1/2 and 1/2.  */
static inline void read_fractions (double *values, const unsigned char *input, int count)
{
  for (int i = 0; i < count; i++)
    values[i] = (signed char) input[i] / 256.0;
}

/* Rounded, since GCC and clang fuse different multiplications and additions.  */
static inline void checksum_energy (const double *values, int count)
{
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i] * values[i] * (i % 8 + 1);
  float rounded = sum;
  checksum_bytes (&rounded, sizeof rounded);
}
