/* The cores of BLAKE2b and Salsa20, and SipHash.  */
#include "src/libsodium/crypto_generichash/blake2b/ref/blake2.h"
#include "crypto_core_salsa20.h"
#include "crypto_shorthash_siphash24.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  blake2b_state state = { 0 };
  unsigned char stream[64];
  for (size_t at = 0; at + BLAKE2B_BLOCKBYTES <= size; at += BLAKE2B_BLOCKBYTES)
    {
      blake2b_compress_ref (&state, input + at);
      crypto_core_salsa20 (stream, input + at, input, NULL);
      crypto_shorthash_siphash24 (stream, input + at, BLAKE2B_BLOCKBYTES, stream + 16);
      checksum_bytes (stream, 8);
    }
  checksum_bytes (state.h, sizeof state.h);
}
