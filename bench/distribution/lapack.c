/* Solves a dense linear system by LU factorization, and multiplies complex matrices.  */
#include "workload.h"

/* Fortran takes the length of each string last.  */
void dgetf2_ (int *, int *, double *, int *, int *, int *);
void dgetrs_ (char *, int *, int *, double *, int *, int *, double *, int *, int *, size_t);
void zgemm_ (char *, char *, int *, int *, int *, double *, double *, int *, double *, int *,
             double *, double *, int *, size_t, size_t);

static void solve (const unsigned char *input)
{
  enum { N = 80 };
  static double a[N * N], b[N];
  int n = N, one = 1, pivots[N], status;
  read_fractions (a, input, N * N);
  read_fractions (b, input + N * N, N);
  dgetf2_ (&n, &n, a, &n, pivots, &status);
  REQUIRE (status == 0);
  dgetrs_ ("N", &n, &one, a, &n, pivots, b, &n, &status, 1);
  checksum_energy (b, N);
}

static void multiply (const unsigned char *input)
{
  enum { N = 30 };
  static double a[2 * N * N], c[2 * N * N], alpha[] = {1, 1}, zero[] = {0, 0}, one[] = {1, 0};
  int n = N;
  read_fractions (a, input, COUNT (a));
  zgemm_ ("N", "N", &n, &n, &n, alpha, a, &n, a, &n, zero, c, &n, 1, 1);
  zgemm_ ("C", "N", &n, &n, &n, alpha, a, &n, a, &n, one, c, &n, 1, 1);
  checksum_energy (c, COUNT (c));
}

void workload (const unsigned char *input, size_t size)
{
  solve (input);
  multiply (input);
}
