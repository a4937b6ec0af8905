/* Compresses text, and restores it.  A block under 10,000 bytes would get the fallback sort.  */
#include "bzlib.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  static char packed[11000], text[11000];
  unsigned packed_size = sizeof packed, text_size = sizeof text;
  REQUIRE (!BZ2_bzBuffToBuffCompress (packed, &packed_size, (char *) input, sizeof text, 1, 0, 0));
  REQUIRE (!BZ2_bzBuffToBuffDecompress (text, &text_size, packed, packed_size, 0, 0));
  checksum_bytes (packed, packed_size);
  checksum_bytes (text, text_size);
}
