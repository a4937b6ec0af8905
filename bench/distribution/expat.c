/* Parses a document with namespaces turned on, whole and then in small pieces.  */
#include "expat.h"
#include "workload.h"

static void start (void *unused, const char *name, const char **attributes)
{
  checksum_string (name);
  while (*attributes)
    checksum_string (*attributes++);
}

static void text (void *unused, const char *characters, int length) { checksum_number (length); }

static void parse (const char *input, size_t size, size_t piece)
{
  XML_Parser parser = XML_ParserCreateNS (NULL, ' ');
  XML_SetHashSalt (parser, 1);
  XML_SetStartElementHandler (parser, start);
  XML_SetCharacterDataHandler (parser, text);
  for (; size > piece; input += piece, size -= piece)
    REQUIRE (XML_Parse (parser, input, piece, 0) == XML_STATUS_OK);
  REQUIRE (XML_Parse (parser, input, size, 1) == XML_STATUS_OK);
  XML_ParserFree (parser);
}

void workload (const unsigned char *input, size_t size)
{
  parse ((const char *) input, size, size);
  parse ((const char *) input, size, 512);
}
