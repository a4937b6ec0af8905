/* Encodes speech, and decodes it.  */
#include "gsm.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  gsm encoder = gsm_create (), decoder = gsm_create ();
  for (int frame = 0; frame < 20; frame++)
    {
      gsm_signal samples[160];
      gsm_frame packed;
      read_samples (samples, input + frame * sizeof samples, COUNT (samples));
      gsm_encode (encoder, samples, packed);
      REQUIRE (gsm_decode (decoder, packed, samples) == 0);
      checksum_bytes (samples, sizeof samples);
    }
  gsm_destroy (encoder);
  gsm_destroy (decoder);
}
