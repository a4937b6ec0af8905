/* Compresses text with the fast LZO1X-1 and part of it with LZO1X-999, and restores it.  */
#include "lzo/lzo1x.h"
#include "workload.h"

static void round_trip (lzo_compress_t compress, const unsigned char *input, size_t size)
{
  static unsigned char packed[1 << 16], text[1 << 16];
  static lzo_align_t memory[LZO1X_999_MEM_COMPRESS / sizeof (lzo_align_t) + 1];
  lzo_uint packed_size, text_size = sizeof text;
  REQUIRE (compress (input, size, packed, &packed_size, memory) == LZO_E_OK);
  REQUIRE (lzo1x_decompress_safe (packed, packed_size, text, &text_size, NULL) == LZO_E_OK);
  checksum_bytes (packed, packed_size);
  checksum_bytes (text, text_size);
}

void workload (const unsigned char *input, size_t size)
{
  REQUIRE (lzo_init () == LZO_E_OK);
  round_trip (lzo1x_1_compress, input, size);
  round_trip (lzo1x_999_compress, input, 6000);
}
