/* The cross-correlation of Opus's pitch search, on speech.  */
#include "kernel.h"

void celt_pitch_xcorr_avx2 (const float *x, const float *y, float *sums, int length, int lags,
                            int architecture);

/* With a multiple of 8 lags no scalar code runs, which GCC and clang might round differently.  */
enum { LENGTH = 240, LAGS = 176, FRAMES = 512 };

static float speech[FRAMES + LAGS + LENGTH] ALIGNED;

static void prepare (void)
{
  short samples[COUNT (speech)];
  read_samples (samples, data, COUNT (samples));
  for (int i = 0; i < COUNT (speech); i++)
    speech[i] = samples[i];
}

static void run (void)
{
  static float sums[LAGS] ALIGNED;
  for (int frame = 0; frame < FRAMES; frame++)
    {
      celt_pitch_xcorr_avx2 (speech + frame + LAGS, speech + frame, sums, LENGTH, LAGS, 0);
      checksum_bytes (&sums[frame % LAGS], sizeof *sums);
    }
  checksum_bytes (sums, sizeof sums);
}
