/* Deflates text at a fast and at the default level, and restores it.  */
#include "zlib.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  static Bytef packed[12000], text[12000];
  for (int level = 1; level <= 6; level += 5)
    {
      uLongf packed_size = sizeof packed, text_size = sizeof text;
      REQUIRE (compress2 (packed, &packed_size, input, sizeof text, level) == Z_OK);
      REQUIRE (uncompress (text, &text_size, packed, packed_size) == Z_OK);
      checksum_bytes (packed, packed_size);
      checksum_bytes (text, text_size);
    }
}
