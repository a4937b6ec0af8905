/* What OpenBLAS's kernels need of its common.h, which only a configured build has.  */
#include <float.h>
#include <math.h>
#include <riscv_vector.h>
#include <stdio.h>
#include <string.h>

typedef long BLASLONG;
typedef int blasint;
#ifdef DOUBLE
typedef double FLOAT;
#else
typedef float FLOAT;
#endif
typedef FLOAT IFLOAT;
#define CNAME kernel
#define ZERO 0.0
#define ONE 1.0
#define RISCV_RVV(name) __riscv_##name
