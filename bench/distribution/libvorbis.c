/* Runs Vorbis's MDCT, its inverse and its real FFT on blocks of sound.  */
#include <math.h>
#include "mdct.h"
#include "smallft.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  enum { BLOCK = 512, BLOCKS = 6, ROUNDS = 8 };
  static float sound[BLOCK * BLOCKS], spectrum[BLOCK], restored[BLOCK];
  short samples[COUNT (sound)];
  mdct_lookup mdct;
  drft_lookup fft;
  mdct_init (&mdct, BLOCK);
  drft_init (&fft, BLOCK);
  read_samples (samples, input, COUNT (samples));
  for (size_t i = 0; i < COUNT (sound); i++)
    sound[i] = samples[i];
  for (int step = 0; step < BLOCKS * ROUNDS; step++)
    {
      mdct_forward (&mdct, sound + step * (BLOCKS - 1) * BLOCK / (BLOCKS * ROUNDS), spectrum);
      mdct_backward (&mdct, spectrum, restored);
      drft_forward (&fft, restored);
      /* Rounded, since GCC and clang fuse different multiplications and additions.  */
      checksum_number (lroundf (restored[20 + step] / 1000));
    }
  mdct_clear (&mdct);
  drft_clear (&fft);
}
