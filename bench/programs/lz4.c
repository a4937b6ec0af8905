/* Compresses text with LZ4, and restores it.  */
#include "lz4.h"
#include "driver.h"

int main (void)
{
  static char text[32000], packed[40000];
  fill_text (text, sizeof text);
  int size = LZ4_compress_default (text, packed, sizeof text, sizeof packed);
  if (LZ4_decompress_safe (packed, text, size, sizeof text) != sizeof text)
    return 1;
  print_bytes (packed, size);
  print_bytes (text, sizeof text);
}
