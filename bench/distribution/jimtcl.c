/* Runs script.tcl.  */
#include "jim.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  Jim_Interp *interpreter = Jim_CreateInterp ();
  Jim_RegisterCoreCommands (interpreter);
  int status = Jim_Eval (interpreter, (const char *) input);
  const char *result = Jim_String (Jim_GetResult (interpreter));
  if (status != JIM_OK)
    fail (result);
  checksum_string (result);
  Jim_FreeInterp (interpreter);
}
