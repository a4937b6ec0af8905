/* Decodes a photograph, and encodes it again, without the hand-written SIMD code.  */
#include <stdio.h>
#include "jpeglib.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  static unsigned char row[4096], output[1 << 16];
  unsigned char *rows = row, *packed = output;
  unsigned long packed_size = sizeof output;
  struct jpeg_error_mgr errors;
  struct jpeg_decompress_struct in = { .err = jpeg_std_error (&errors) };
  struct jpeg_compress_struct out = { .err = &errors };

  jpeg_create_decompress (&in);
  jpeg_mem_src (&in, input, size);
  jpeg_read_header (&in, TRUE);
  jpeg_start_decompress (&in);
  REQUIRE (in.output_width * in.output_components <= sizeof row);

  jpeg_create_compress (&out);
  jpeg_mem_dest (&out, &packed, &packed_size);
  out.image_width = in.output_width;
  out.image_height = in.output_height / 2;
  out.input_components = in.output_components;
  out.in_color_space = in.out_color_space;
  jpeg_set_defaults (&out);
  jpeg_start_compress (&out, TRUE);
  while (out.next_scanline < out.image_height)
    REQUIRE (jpeg_read_scanlines (&in, &rows, 1) && jpeg_write_scanlines (&out, &rows, 1));
  jpeg_finish_compress (&out);
  checksum_bytes (packed, packed_size);
  jpeg_destroy_compress (&out);
  jpeg_destroy_decompress (&in);
}
