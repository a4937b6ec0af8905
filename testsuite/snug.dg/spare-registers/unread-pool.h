/* The constant enters the pool, and its reader dies only in RTL.  */
#include "crowd.h"
typedef int v4 __attribute__ ((vector_size (16)));
#define NEVER (__builtin_frame_address (0) != __builtin_frame_address (0))
__attribute__ ((noipa)) void g (void) {}
TWICE (f, (v4 *v, u64 h)
{
  v4 sum = *v + (v4){ 1, 22, 333, 4444 };
  if (NEVER)
    v[1] = sum;
  g ();
  if (NEVER)
    v[2] = sum;
  CROWD (LATER);
  return h;
})
v4 v[3];
int main (void) { return f (v, 3) != f_reference (v, 3); }
