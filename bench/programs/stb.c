/* Shrinks an image by convolving it with a Mitchell filter.  */
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include "deprecated/stb_image_resize.h"
#include "driver.h"

int main (void)
{
  static float in[48 * 48 * 4], out[36 * 36 * 4];
  for (int i = 0; i < 48 * 48 * 4; i++)
    in[i] = next_random () % 256;
  if (!stbir_resize_float (in, 48, 48, 0, out, 36, 36, 0, 4))
    return 1;
  double sum = 0;
  for (int i = 0; i < 36 * 36 * 4; i++)
    sum += out[i];
  printf ("%.3e\n", sum);
}
