/* Compiles and runs script.js.  */
#include "mujs.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  js_State *state = js_newstate (NULL, NULL, JS_STRICT);
  REQUIRE (!js_ploadstring (state, "script.js", (const char *) input));
  js_pushundefined (state);
  if (js_pcall (state, 0))
    fail (js_tostring (state, -1));
  const char *result = js_tostring (state, -1);
  checksum_bytes (result, strlen (result));
  js_freestate (state);
}
