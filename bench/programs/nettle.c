/* The cores of SHA-1, SHA-512 and SHA-3.  */
#include "sha1.h"
#include "sha2.h"
#include "sha2-internal.h"
#include "sha3.h"
#include "driver.h"

int main (void)
{
  static uint64_t constants[80], sha512[8];
  static uint32_t sha1[5];
  static struct sha3_state sha3;
  static uint8_t block[128];
  fill_text ((char *) block, sizeof block);
  fill_text ((char *) constants, sizeof constants);
  for (int round = 0; round < 30; round++)
    {
      nettle_sha1_compress (sha1, block);
      _nettle_sha512_compress (sha512, block, constants);
      sha3_permute (&sha3);
    }
  print_bytes (sha1, sizeof sha1);
  print_bytes (sha512, sizeof sha512);
  print_bytes (&sha3, sizeof sha3);
}
