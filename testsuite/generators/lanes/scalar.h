/* The meaning of each operation, in plain C.  The driver defines the functions.  */

#define TABLE const struct entry references[]
#include "common.h"

typedef struct { uint32_t e[max_elements]; } vector;
typedef struct { vector v[4]; } tuple;

extern int elements;
#define ELEMENTS elements
#define VECTOR vector
#define TUPLE(n) tuple

vector load (const uint32_t *), splat (uint32_t), constant (int), arithmetic (char, vector, vector);
vector look_up (int, tuple, vector), scale_by_sum (vector);
tuple load_tuple (int, const uint32_t *, int by_field), set (tuple, int, vector);
tuple load_first (int, tuple, const uint32_t *), add_each (int, tuple, vector);
tuple doubled (int, tuple);
uint64_t half (vector, int);
vector with_low_half (vector, uint64_t), narrow (vector, vector);
void store (uint32_t *, vector), store_tuple (int, uint32_t *, tuple, int by_field);
void za_update (int, int slice, tuple, int keep);

#define LOAD(base, i) load (AT (base, i))
#define STORE(base, i, x) store (AT (base, i), x)
#define SPLAT splat
#define ADD(a, b) arithmetic ('+', a, b)
#define SUB(a, b) arithmetic ('-', a, b)
#define MUL(a, b) arithmetic ('*', a, b)
#define XOR(a, b) arithmetic ('^', a, b)
#define MLA(a, b, c) ADD (a, MUL (b, c))
/* Subtracts in the first two elements, and keeps the rest of A.  */
#define SUB_FIRST(a, b) arithmetic ('f', a, b)
/* Multiplies by element 1 of the same 128 bits of B.  */
#define MUL_LANE(a, b) arithmetic ('l', a, b)
#define ELEMENT(a, i) ((a).e[i])
#define LOW_HALF(a) half (a, 0)
#define HIGH_HALF(a) half (a, 1)
#define WITH_LOW_HALF with_low_half
/* The low 16 bits of each element of A, and then of B.  */
#define NARROW narrow
#define CONSTANT constant
/* A saturating fixed-point product with the sum of the elements, which is an
   integer in a vector register.  */
#define SCALE_BY_SUM scale_by_sum
/* Calls a function of which GCC knows what registers it overwrites.  */
#define CALL_NEARBY()
/* These two are asms: one with a tied output, one with an early one.  */
#define BARRIER(a) (a)
#define OVERWRITE(a, b) XOR (a, b)

#define GET(n, t, i) ((t).v[i])
#define SET(n, t, i, x) set (t, i, x)
#define CREATE2(...) ((tuple) { { __VA_ARGS__ } })
#define CREATE3 CREATE2
#define CREATE4 CREATE2
#define LOAD_FIELDS(n, base, i) load_tuple (n, AT (base, i), 1)
#define LOAD_ROW(n, base, i) load_tuple (n, AT (base, i), 0)
#define STORE_FIELDS(n, base, i, t) store_tuple (n, AT (base, i), t, 1)
#define STORE_ROW(n, base, i, t) store_tuple (n, AT (base, i), t, 0)
#define LOOK_UP look_up
#define LOAD_FIRST(n, t, base, i) load_first (n, t, AT (base, i))
#define DOUBLE doubled
#define ADD_EACH add_each
#define ZA_ADD(n, slice, t) za_update (n, slice, t, 1)
#define ZA_SET_SUM(n, slice, t, x) za_update (n, slice, add_each (n, t, x), 0)
