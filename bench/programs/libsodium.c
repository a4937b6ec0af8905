/* The core of BLAKE2b.  */
#include "src/libsodium/crypto_generichash/blake2b/ref/blake2.h"
#include "driver.h"

int main (void)
{
  static blake2b_state state;
  static uint8_t block[BLAKE2B_BLOCKBYTES];
  fill_text ((char *) block, sizeof block);
  for (int round = 0; round < 150; round++)
    blake2b_compress_ref (&state, block);
  print_bytes (state.h, sizeof state.h);
}
