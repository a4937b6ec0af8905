/* Loops for GCC's vectorizer.  Without <riscv_vector.h>, which is slow to read, the pass's share
   of the compile time is at its largest.  */
typedef unsigned char u8;
typedef unsigned long size_t;

void axpy (float *restrict y, const float *restrict x, float a, size_t n)
{
  for (size_t i = 0; i < n; i++)
    y[i] += a * x[i];
}

void rotate (float *restrict x, float *restrict y, float c, float s, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      float t = c * x[i] + s * y[i];
      y[i] = c * y[i] - s * x[i];
      x[i] = t;
    }
}

void grey (u8 *restrict out, const u8 *restrict rgb, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

int dot (const short *a, const short *b, size_t n)
{
  int sum = 0;
  for (size_t i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

void stencil (double *restrict out, const double *restrict in, size_t n)
{
  for (size_t i = 2; i < n; i++)
    out[i] = 0.1 * (in[i - 2] + in[i + 2]) + 0.2 * (in[i - 1] + in[i + 1]) + 0.4 * in[i];
}

void clamp_two (int *restrict a, int *restrict b, const int *restrict c, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      a[i] = a[i] > c[i] ? c[i] : a[i] * 3;
      b[i] = b[i] < 0 ? -b[i] : b[i] + 7;
    }
}
