/* Encrypts text again and again with ChaCha20, eight blocks at a time.  */
#include "src/libsodium/crypto_stream/chacha20/dolbeau/chacha20_dolbeau-avx2.h"
#include "kernel.h"

/* The library's own would bring in its allocator.  */
void sodium_memzero (void *start, size_t size) { memset (start, 0, size); }

static void prepare (void) {}

static void run (void)
{
  static unsigned char text[sizeof data] ALIGNED;
  const unsigned char *key = data, *nonce = data + 32;
  for (int round = 0; round < 64; round++)
    crypto_stream_chacha20_dolbeau_avx2_implementation.stream_xor_ic (
      text, round ? text : data, sizeof text, nonce, round * sizeof text / 64, key);
  checksum_bytes (text, sizeof text);
}
