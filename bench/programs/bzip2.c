/* Compresses text with bzip2, and restores it.  */
#include "bzlib.h"
#include "driver.h"

int main (void)
{
  static char text[800], packed[2000];
  unsigned size = sizeof text, packed_size = sizeof packed;
  fill_text (text, size);
  if (BZ2_bzBuffToBuffCompress (packed, &packed_size, text, size, 1, 0, 0)
      || BZ2_bzBuffToBuffDecompress (text, &size, packed, packed_size, 0, 0))
    return 1;
  print_bytes (packed, packed_size);
  print_bytes (text, size);
}
