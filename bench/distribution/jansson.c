/* Parses a document, and prints it again.  */
#include "jansson.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  static char output[1 << 16];
  json_object_seed (1);
  json_t *document = json_loadb ((const char *) input, size, 0, NULL);
  REQUIRE (document);
  size = json_dumpb (document, output, sizeof output, JSON_COMPACT);
  REQUIRE (size && size <= sizeof output);
  checksum_bytes (output, size);
  json_decref (document);
}
