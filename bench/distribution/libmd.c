/* Hashes text with MD5, RIPEMD-160, SHA-256 and SHA-512.  */
#include <md5.h>
#include <rmd160.h>
#include <sha2.h>
#include "workload.h"

#define HASH(name, state_type)                  \
  do                                            \
    {                                           \
      state_type state;                         \
      uint8_t digest[name##_DIGEST_LENGTH];     \
      name##Init (&state);                      \
      name##Update (&state, input, 16000);      \
      name##Final (digest, &state);             \
      checksum_bytes (digest, sizeof digest);   \
    }                                           \
  while (0)

void workload (const unsigned char *input, size_t size)
{
  HASH (MD5, MD5_CTX);
  HASH (RMD160, RMD160_CTX);
  HASH (SHA256, SHA2_CTX);
  HASH (SHA512, SHA2_CTX);
}
