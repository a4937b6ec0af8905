/* flags: -march=armv8.2-a */
/* A struct of four doubles goes on to a call, changed or not. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

struct quad { double a, b, c, d; };
void sink(struct quad);

void f(struct quad p, double k, int plain)
{
  struct quad q;
  ARMS(plain, q = p, q.a = p.a * k; q.b = p.b - k; q.c = p.c + k; q.d = p.d * p.d);
  sink(q);
}
