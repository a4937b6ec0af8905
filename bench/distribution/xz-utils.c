/* Compresses text with LZMA2 at the default preset, and restores it.  */
#include <lzma.h>
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  static uint8_t packed[5000], text[5000];
  size_t packed_size = 0, consumed = 0, text_size = 0;
  lzma_options_lzma options;
  REQUIRE (!lzma_lzma_preset (&options, LZMA_PRESET_DEFAULT));
  /* Clearing the tables of a large dictionary would be most of the work.  */
  options.dict_size = 1 << 16;
  const lzma_filter filters[] = { { LZMA_FILTER_LZMA2, &options }, { LZMA_VLI_UNKNOWN } };
  REQUIRE (lzma_raw_buffer_encode (filters, NULL, input + 4000, sizeof text, packed, &packed_size,
                                   sizeof packed) == LZMA_OK);
  REQUIRE (lzma_raw_buffer_decode (filters, NULL, packed, &consumed, packed_size, text, &text_size,
                                   sizeof text) == LZMA_OK);
  checksum_bytes (packed, packed_size);
  checksum_bytes (text, text_size);
}
