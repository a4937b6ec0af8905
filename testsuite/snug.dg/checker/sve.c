/* For checker.exp.  */
#include <arm_sve.h>

#if __ARM_FEATURE_SVE_BITS
/* The vectors of LAST have each int in a 64-bit container.  */
int read_as_packed (long *restrict out, long *restrict in, int *restrict w) /* holds bytes 8 to 15 of .*, not */
{
  int last = 0;
  for (int i = 0; i < 100; i++)
    {
      last = w[i] * 3 + 1;
      out[4 * i] = in[3 * i];
      out[4 * i + 1] = in[3 * i + 1];
      out[4 * i + 2] = in[3 * i + 2];
      out[4 * i + 3] = last;
    }
  return last;
}
#else
/* Even twice the least vector has no such element.  */
svint32_t select_next_element (svint32_t a) /* its operation has changed */
{
  return svdup_lane (a, 12);
}
#endif
