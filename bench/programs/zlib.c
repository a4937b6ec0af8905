/* Compresses text with deflate, and restores it.  */
#include "zlib.h"
#include "driver.h"

int main (void)
{
  static Bytef text[6000], packed[8000];
  uLongf size = sizeof text, packed_size = sizeof packed;
  fill_text ((char *) text, size);
  if (compress (packed, &packed_size, text, size) || uncompress (text, &size, packed, packed_size))
    return 1;
  print_bytes (packed, packed_size);
  print_bytes (text, size);
}
