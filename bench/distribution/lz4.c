/* Compresses text at three speeds, and restores it.  */
#include "lz4.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  static char packed[1 << 16], text[1 << 16];
  for (int speed = 1; speed <= 3; speed++)
    {
      int length = LZ4_compress_fast ((const char *) input, packed, size, sizeof packed, speed);
      REQUIRE (LZ4_decompress_safe (packed, text, length, sizeof text) == size);
      checksum_bytes (packed, length);
    }
  checksum_bytes (text, size);
}
