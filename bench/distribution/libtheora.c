/* Encodes video, and decodes it, without the hand-written SIMD code.  */
#include "theora/theoradec.h"
#include "theora/theoraenc.h"
#include "workload.h"

/* The input is frames of this size, each a plane of luma and two of 4:2:0 chroma.  With less,
   setting up the tables would be over a third of the work.  */
enum { WIDTH = 96, HEIGHT = 64, LUMA = WIDTH * HEIGHT, FRAME = LUMA * 3 / 2 };

static th_dec_ctx *decoder_for (th_enc_ctx *encoder)
{
  th_info info;
  th_comment none, comment;
  th_setup_info *setup = NULL;
  th_info_init (&info);
  th_comment_init (&none);
  th_comment_init (&comment);
  for (ogg_packet packet; th_encode_flushheader (encoder, &none, &packet) > 0;)
    REQUIRE (th_decode_headerin (&info, &comment, &setup, &packet) > 0);
  th_dec_ctx *decoder = th_decode_alloc (&info, setup);
  th_setup_free (setup);
  th_comment_clear (&comment);
  return decoder;
}

void workload (const unsigned char *input, size_t size)
{
  th_info info;
  th_info_init (&info);
  info.frame_width = info.pic_width = WIDTH;
  info.frame_height = info.pic_height = HEIGHT;
  info.fps_numerator = 25;
  info.fps_denominator = 1;
  info.quality = 32;
  th_enc_ctx *encoder = th_encode_alloc (&info);
  REQUIRE (encoder);
  th_dec_ctx *decoder = decoder_for (encoder);
  for (unsigned char *frame = (unsigned char *) input; frame < input + size; frame += FRAME)
    {
      th_ycbcr_buffer planes = { { WIDTH, HEIGHT, WIDTH, frame },
                                 { WIDTH / 2, HEIGHT / 2, WIDTH / 2, frame + LUMA },
                                 { WIDTH / 2, HEIGHT / 2, WIDTH / 2, frame + LUMA * 5 / 4 } };
      ogg_packet packet;
      REQUIRE (!th_encode_ycbcr_in (encoder, planes) && th_encode_packetout (encoder, 0, &packet));
      REQUIRE (!th_decode_packetin (decoder, &packet, NULL));
      REQUIRE (!th_decode_ycbcr_out (decoder, planes));
      checksum_bytes (packet.packet, packet.bytes);
      for (int row = 0; row < HEIGHT; row++)
        checksum_bytes (planes[0].data + row * planes[0].stride, WIDTH);
    }
  th_decode_free (decoder);
  th_encode_free (encoder);
}
