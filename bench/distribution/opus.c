/* Opus's pitch search, on a noisy sawtooth.  */
#include "pitch.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  static float signal[1024];
  for (int i = 0; i < COUNT (signal); i++)
    signal[i] = i % 97 + input[i] % 16;
  for (int frame = 0; frame < 16; frame++)
    {
      int pitch;
      pitch_search (signal + 360 + frame, signal, 960, 720, &pitch, 0);
      checksum_number (pitch);
    }
}
