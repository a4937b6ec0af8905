/* Hashes text with SHA-1, SHA-256, SHA-512 and SHA-3.  */
#include "nettle-meta.h"
#include "sha3.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  const struct nettle_hash *hashes[]
    = { &nettle_sha1, &nettle_sha256, &nettle_sha512, &nettle_sha3_256 };
  for (size_t i = 0; i < COUNT (hashes); i++)
    {
      uint64_t state[64];
      uint8_t digest[64];
      REQUIRE (hashes[i]->context_size <= sizeof state);
      hashes[i]->init (state);
      hashes[i]->update (state, 12000, input);
      hashes[i]->digest (state, hashes[i]->digest_size, digest);
      checksum_bytes (digest, hashes[i]->digest_size);
    }
}
