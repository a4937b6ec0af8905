// Compiles and runs script.nut.
#include "squirrel.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  HSQUIRRELVM machine = sq_open (1024);
  const SQChar *result;
  REQUIRE (SQ_SUCCEEDED (sq_compilebuffer (machine, (const char *) input, size, "script", false)));
  sq_pushroottable (machine);
  REQUIRE (SQ_SUCCEEDED (sq_call (machine, 1, true, false)));
  REQUIRE (SQ_SUCCEEDED (sq_getstring (machine, -1, &result)));
  checksum_string (result);
  sq_close (machine);
}
