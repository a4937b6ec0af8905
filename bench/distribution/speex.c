/* Encodes speech in fixed point, and decodes it.  */
#include "speex/speex.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  void *encoder = speex_encoder_init (&speex_nb_mode);
  void *decoder = speex_decoder_init (&speex_nb_mode);
  SpeexBits bits;
  speex_bits_init (&bits);
  for (int frame = 0; frame < 5; frame++)
    {
      short samples[160];
      read_samples (samples, input + frame * sizeof samples, COUNT (samples));
      speex_bits_reset (&bits);
      speex_encode_int (encoder, samples, &bits);
      speex_bits_rewind (&bits);
      REQUIRE (speex_decode_int (decoder, &bits, samples) == 0);
      checksum_bytes (samples, sizeof samples);
    }
  speex_bits_destroy (&bits);
  speex_encoder_destroy (encoder);
  speex_decoder_destroy (decoder);
}
