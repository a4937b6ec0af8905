/* Parses a document into events, and emits them again.  */
#include "yaml.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  static unsigned char output[1 << 16];
  size_t written;
  yaml_parser_t parser;
  yaml_emitter_t emitter;
  REQUIRE (yaml_parser_initialize (&parser) && yaml_emitter_initialize (&emitter));
  yaml_parser_set_input_string (&parser, input, size);
  yaml_emitter_set_output_string (&emitter, output, sizeof output, &written);
  for (int done = 0; !done;)
    {
      yaml_event_t event;
      REQUIRE (yaml_parser_parse (&parser, &event));
      done = event.type == YAML_STREAM_END_EVENT;
      REQUIRE (yaml_emitter_emit (&emitter, &event));
    }
  checksum_bytes (output, written);
  yaml_emitter_delete (&emitter);
  yaml_parser_delete (&parser);
}
