/* Meep, in double precision and without MPI or OpenMP.  */
#define restrict __restrict
