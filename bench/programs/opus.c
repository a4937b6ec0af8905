/* Opus's pitch search, on noise with a period.  */
#include "pitch.h"
#include "driver.h"

int main (void)
{
  static float signal[1024];
  for (int i = 0; i < 1024; i++)
    signal[i] = i % 97 + next_random () % 16;
  for (int frame = 0; frame < 4; frame++)
    {
      int pitch;
      pitch_search (signal + 360 + frame, signal, 960, 720, &pitch, 0);
      printf ("%d\n", pitch);
    }
}
