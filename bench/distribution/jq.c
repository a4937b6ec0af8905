/* Compiles a query, with jq's library of functions, and runs it on a package index.  */
#include "jq.h"
#include "workload.h"

static const char query[] =
  "(map({name, size, length: (.description | length)}) | sort_by(-.length) | .[:5]),"
  "(reduce (.[:20][].depends[]) as $name ({}; .[$name] += 1) | with_entries(select(.value > 2))),"
  "(group_by(.depends | length) | map({count: length, size: (map(.size) | add)}))";

/* jq seeds its hash function with this, and the path must be the same in every run.  */
int getentropy (void *bytes, size_t size)
{
  memset (bytes, 0, size);
  return 0;
}

void workload (const unsigned char *input, size_t size)
{
  jq_state *state = jq_init ();
  REQUIRE (jq_compile (state, query));
  jq_start (state, jv_parse_sized ((const char *) input, size), 0);
  jv value;
  while (jv_is_valid (value = jq_next (state)))
    {
      jv text = jv_dump_string (value, JV_PRINT_SORTED);
      checksum_string (jv_string_value (text));
      jv_free (text);
    }
  REQUIRE (!jv_invalid_has_msg (value));
  jq_teardown (&state);
}
