/* Translates a model in MathProg, and solves it by the simplex method and branch and bound.  */
#include <math.h>
#include <stdio.h>
#include "glpk.h"
#include "workload.h"

/* The path must not depend on the clock.  */
double glp_time (void) { return 0; }
double glp_difftime (double end, double start) { return 0; }

void workload (const unsigned char *input, size_t size)
{
  glp_term_out (GLP_OFF);
  glp_prob *problem = glp_create_prob ();
  glp_tran *translator = glp_mpl_alloc_wksp ();
  stdin = fmemopen ((void *) input, size, "r");
  REQUIRE (glp_mpl_read_model (translator, "/dev/stdin", 0) == 0);
  REQUIRE (glp_mpl_generate (translator, NULL) == 0);
  glp_mpl_build_prob (translator, problem);
  REQUIRE (glp_simplex (problem, NULL) == 0 && glp_intopt (problem, NULL) == 0);
  REQUIRE (glp_mip_status (problem) == GLP_OPT);
  checksum_number (lround (glp_mip_obj_val (problem)));
  glp_mpl_free_wksp (translator);
  glp_delete_prob (problem);
  glp_free_env ();
  fclose (stdin);
}
