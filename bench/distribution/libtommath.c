/* Squares and multiplies 2,048-bit numbers with Montgomery reduction, as RSA does.  */
#include "tommath_private.h"
#include "workload.h"

static void read_number (mp_int *number, const unsigned char *bytes, int digits)
{
  REQUIRE (mp_init_size (number, digits) == MP_OKAY);
  memcpy (number->dp, bytes, digits * sizeof (mp_digit));
  for (number->used = 0; number->used < digits; number->used++)
    number->dp[number->used] = (number->dp[number->used] & MP_MASK) | 1;
}

void workload (const unsigned char *input, size_t size)
{
  enum { DIGITS = 2048 / MP_DIGIT_BIT };
  mp_int value, factor, modulus;
  mp_digit inverse;
  read_number (&value, input + 1000, DIGITS - 1);
  read_number (&factor, input + 2000, DIGITS - 1);
  read_number (&modulus, input + 3000, DIGITS);
  REQUIRE (mp_montgomery_setup (&modulus, &inverse) == MP_OKAY);
  for (int bit = 0; bit < 56; bit++)
    {
      REQUIRE (!s_mp_sqr_fast (&value, &value));
      REQUIRE (!s_mp_montgomery_reduce_fast (&value, &modulus, inverse));
      if (input[4000 + bit / 8] >> bit % 8 & 1)
        {
          REQUIRE (!s_mp_mul_digs_fast (&value, &factor, &value, value.used + factor.used + 1));
          REQUIRE (!s_mp_montgomery_reduce_fast (&value, &modulus, inverse));
        }
    }
  checksum_bytes (value.dp, value.used * sizeof (mp_digit));
  mp_clear (&value);
  mp_clear (&factor);
  mp_clear (&modulus);
}
