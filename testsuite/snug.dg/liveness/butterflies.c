/* A 64-point transform, written depth first as FFT generators do.  */
/* { dg-options "-march=z16" { target s390x-*-* } } */

#define PAIR(a, b) { double t = x[a] * w; x[a] = t + x[b]; x[b] = t - x[b]; }
#define JOIN1(i, n) PAIR (i, i + n)
#define JOIN2(i, n) JOIN1 (i, n) JOIN1 (i + 1, n)
#define JOIN4(i, n) JOIN2 (i, n) JOIN2 (i + 2, n)
#define JOIN8(i, n) JOIN4 (i, n) JOIN4 (i + 4, n)
#define SIZE2(i) x[i] = in[i]; x[i + 1] = in[i + 1]; JOIN1 (i, 1)
#define SIZE4(i) SIZE2 (i) SIZE2 (i + 2) JOIN2 (i, 2)
#define SIZE8(i) SIZE4 (i) SIZE4 (i + 4) JOIN4 (i, 4)
#define SIZE16(i) SIZE8 (i) SIZE8 (i + 8) JOIN8 (i, 8)
#define ACROSS1(i) PAIR (i, i + 16) PAIR (i + 32, i + 48) PAIR (i, i + 32) PAIR (i + 16, i + 48) \
  out[4 * (i)] = x[i]; out[4 * (i) + 1] = x[i + 16]; out[4 * (i) + 2] = x[i + 32]; out[4 * (i) + 3] = x[i + 48];
#define ACROSS4(i) ACROSS1 (i) ACROSS1 (i + 1) ACROSS1 (i + 2) ACROSS1 (i + 3)

__attribute__ ((optimize ("no-tree-vectorize"))) void
transform (double *out, const double *in, double w)
{
  double x[64];
  SIZE16 (0) SIZE16 (16) SIZE16 (32) SIZE16 (48)
  ACROSS4 (0) ACROSS4 (4) ACROSS4 (8) ACROSS4 (12)
}

/* { dg-final { improves-to spills 130 } } */
/* { dg-final { same-with-debug-info } } */
