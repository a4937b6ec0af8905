/* Compiles C for x86-64, whatever the target.  */
#include "tcc.h"
#undef free
#undef malloc
#undef realloc
#undef strdup
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  TCCState *s1 = tcc_new ();
  tcc_set_options (s1, "-nostdinc -w");
  tcc_set_output_type (s1, TCC_OUTPUT_OBJ);
  REQUIRE (tcc_compile_string (s1, (const char *) input) == 0);
  checksum_bytes (text_section->data, text_section->data_offset);
  tcc_delete (s1);
}
