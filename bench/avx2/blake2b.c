/* Compresses text with BLAKE2b.  */
#include "src/libsodium/crypto_generichash/blake2b/ref/blake2.h"
#include "kernel.h"

static void prepare (void) {}

static void run (void)
{
  static blake2b_state state ALIGNED;
  memset (&state, 0, sizeof state);
  for (int round = 0; round < 32; round++)
    for (size_t at = 0; at < sizeof data; at += BLAKE2B_BLOCKBYTES)
      blake2b_compress_avx2 (&state, data + at);
  checksum_bytes (state.h, sizeof state.h);
}
