/* Shrinks an image by convolving it with a Mitchell filter.  */
#include "deprecated/stb_image_resize.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  enum { FROM = 72, TO = 54, CHANNELS = 4 };
  static float in[FROM * FROM * CHANNELS], out[TO * TO * CHANNELS];
  REQUIRE (size >= COUNT (in));
  for (int i = 0; i < COUNT (in); i++)
    in[i] = input[i];
  REQUIRE (stbir_resize_float (in, FROM, FROM, 0, out, TO, TO, 0, CHANNELS));
  double sum = 0;
  for (int i = 0; i < COUNT (out); i++)
    sum += out[i];
  /* The mean, since GCC and clang fuse different multiplications and additions.  */
  checksum_number (100 * sum / COUNT (out));
}
