/* Expands the macros of script.asm, and assembles it to a flat binary.  */
#include <stdio.h>
#include "libyasm.h"
#include "libyasm/bitvect.h"
#include "workload.h"

extern yasm_arch_module yasm_x86_LTX_arch;
extern yasm_dbgfmt_module yasm_null_LTX_dbgfmt;
extern yasm_objfmt_module yasm_bin_LTX_objfmt;
extern yasm_parser_module yasm_nasm_LTX_parser;
extern yasm_preproc_module yasm_nasm_LTX_preproc;

static void assemble (FILE *output)
{
  yasm_arch_create_error error;
  yasm_errwarns *errors = yasm_errwarns_create ();
  yasm_linemap *lines = yasm_linemap_create ();
  yasm_linemap_set (lines, "-", 0, 1, 1);
  yasm_arch *x86 = yasm_arch_create ((&yasm_x86_LTX_arch), "amd64", "nasm", &error);
  yasm_object *object
    = yasm_object_create ("-", "out", x86, &yasm_bin_LTX_objfmt, &yasm_null_LTX_dbgfmt);
  yasm_preproc *macros = yasm_nasm_LTX_preproc.create ("-", object->symtab, lines, errors);
  yasm_arch_set_var (x86, "mode_bits", 64);
  yasm_nasm_LTX_parser.do_parse (object, macros, 0, lines, errors);
  yasm_object_finalize (object, errors);
  yasm_object_optimize (object, errors);
  yasm_objfmt_output (object, output, 0, errors);
  REQUIRE (yasm_errwarns_num_errors (errors, 0) == 0);
  yasm_preproc_destroy (macros);
  yasm_object_destroy (object);
  yasm_linemap_destroy (lines);
  yasm_errwarns_destroy (errors);
}

void workload (const unsigned char *input, size_t size)
{
  static char binary[1 << 14];
  FILE *output = fmemopen (binary, sizeof binary, "w");
  stdin = fmemopen ((void *) input, size, "r");
  yasm_errwarn_initialize ();
  REQUIRE (BitVector_Boot () == ErrCode_Ok);
  yasm_intnum_initialize ();
  assemble (output);
  yasm_intnum_cleanup ();
  BitVector_Shutdown ();
  yasm_errwarn_cleanup ();
  fflush (output);
  REQUIRE (ftell (output) > 0);
  checksum_bytes (binary, ftell (output));
  fclose (output);
  fclose (stdin);
}
