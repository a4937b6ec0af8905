/* A function body that stress=1 changes on every target.  */

#include "../../builds/support/pressure.h"

#define CROWDED { u64 sum = 0; EACH (LOAD) EACH (STORE) EACH (FOLD) return sum; }
#define OFF __attribute__ ((snug ("off")))
#define APART __attribute__ ((noinline))
