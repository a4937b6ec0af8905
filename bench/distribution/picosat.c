/* Decides a random 3-SAT problem, with the number of clauses at which those are hardest.  */
#include "picosat.h"
#include "workload.h"

enum { VARIABLES = 80, CLAUSES = VARIABLES * 426 / 100 };

void workload (const unsigned char *input, size_t size)
{
  PicoSAT *solver = picosat_init ();
  uint32_t random = 1;
  for (int clause = 0; clause < CLAUSES; clause++)
    {
      for (int literal = 0; literal < 3; literal++)
        {
          random = random * 1664525 + 1013904223;
          int variable = 1 + (random >> 8) % VARIABLES;
          picosat_add (solver, random >> 31 ? variable : -variable);
        }
      picosat_add (solver, 0);
    }
  checksum_number (picosat_sat (solver, -1));
  checksum_number (picosat_propagations (solver));
  picosat_reset (solver);
}
