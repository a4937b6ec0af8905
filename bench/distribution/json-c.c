/* Parses a document, and prints it again.  */
#include "json_object.h"
#include "json_tokener.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  json_object *document = json_tokener_parse ((const char *) input);
  REQUIRE (document);
  const char *text = json_object_to_json_string_length (document, JSON_C_TO_STRING_PLAIN, &size);
  checksum_bytes (text, size);
  json_object_put (document);
}
