/* Runs each linked FFTW codelet on a batch of vectors, and prints every bit.  */
#include "dft/codelet-dft.h"
#include "driver.h"

enum { MAX_SIZE = 64, BATCH = 16, LENGTH = 2 * MAX_SIZE * BATCH };
static double in[LENGTH], out[LENGTH], twiddles[LENGTH];

const kdft_genus X(dft_n_genus);
const ct_genus X(dft_t_genus);
const INT X(an_INT_guaranteed_to_be_zero);

/* A codelet hands itself to FFTW's planner through one of these two.  */
void X(kdft_register) (planner *unused, kdft codelet, const kdft_desc *description)
{
  INT step = 2 * description->sz;
  for (int round = 0; round < 6; round++)
    codelet (in, in + 1, out, out + 1, 2, 2, BATCH, step, step);
  print_bytes (out, sizeof out);
}

void X(kdft_dit_register) (planner *unused, kdftw codelet, const ct_desc *description)
{
  for (int round = 0; round < 6; round++)
    codelet (out, out + 1, twiddles, 2 * BATCH, 0, BATCH, 2);
  print_bytes (out, sizeof out);
}

void X(codelet_n1_25) (planner *), X(codelet_n1_64) (planner *), X(codelet_t1_32) (planner *);

int main (void)
{
  fill_doubles (in, LENGTH);
  fill_doubles (twiddles, LENGTH);
  X(codelet_n1_25) (NULL);
  X(codelet_n1_64) (NULL);
  X(codelet_t1_32) (NULL);
}
