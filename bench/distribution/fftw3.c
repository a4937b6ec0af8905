/* Runs three of FFTW's codelets on batches of vectors, without its planner.  */
#include "dft/codelet-dft.h"
#include "workload.h"

enum { MAX_SIZE = 64, BATCH = 16, LENGTH = 2 * MAX_SIZE * BATCH, ROUNDS = 30 };
static double in[LENGTH], out[LENGTH], twiddles[LENGTH];

const kdft_genus X(dft_n_genus);
const ct_genus X(dft_t_genus);
const INT X(an_INT_guaranteed_to_be_zero);

/* On x86 a stride is a table of its multiples.  */
static stride stride_of (INT step)
{
#ifdef PRECOMPUTE_ARRAY_INDICES
  static INT multiples[MAX_SIZE];
  for (int i = 0; i < MAX_SIZE; i++)
    multiples[i] = i * step;
  return multiples;
#else
  return step;
#endif
}

/* A codelet hands itself to the planner through one of these two.  */
void X(kdft_register) (planner *unused, kdft codelet, const kdft_desc *description)
{
  INT step = 2 * description->sz;
  stride within = stride_of (2);
  for (int round = 0; round < ROUNDS; round++)
    codelet (in, in + 1, out, out + 1, within, within, BATCH, step, step);
  checksum_energy (out, BATCH * step);
}

void X(kdft_dit_register) (planner *unused, kdftw codelet, const ct_desc *description)
{
  stride within = stride_of (2 * BATCH);
  for (int round = 0; round < ROUNDS; round++)
    codelet (out, out + 1, twiddles, within, 0, BATCH, 2);
  checksum_energy (out, LENGTH);
}

void X(codelet_n1_25) (planner *), X(codelet_n1_64) (planner *), X(codelet_t1_32) (planner *);

void workload (const unsigned char *input, size_t size)
{
  for (int i = 0; i < LENGTH; i++)
    {
      in[i] = (signed char) input[i];
      twiddles[i] = (signed char) input[LENGTH + i] / 512.0;
    }
  X(codelet_n1_25) (NULL);
  X(codelet_n1_64) (NULL);
  X(codelet_t1_32) (NULL);
}
