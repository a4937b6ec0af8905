/* Shapes that are only for unwinding.  */

#include "shapes.h"

/* The prologue probes the stack in a loop, which cannot be copied.  */
SHAPE (large_frame)
{
  long buffer[100000];
  if (RARE (p->at == p->end))
    refill (p, a);
  *p->at++ = a;
  if (RARE (b < 0))
    {
      *(volatile long *) &buffer[a] = b;
      b = note (p, *(volatile long *) &buffer[a]);
    }
  p->total += b;
  if (RARE (p->pending))
    note (p, a + b);
  return p->count += a;
}

/* On s390, GCC's scheduler may move the last read of the buffer past the epilogue.  */
SHAPE (variable_frame)
{
  if (RARE (p->at == p->end))
    refill (p, a);
  *p->at++ = a;
  if (RARE (b < 0))
    {
      volatile long *buffer = __builtin_alloca (8 * a + 8);
      buffer[a] = b;
      b = note (p, buffer[a]) + buffer[a];
    }
  return p->total += b;
}

/* On RISC-V, GCC's renaming takes s0 for the path that does not return, even if it is not saved.  */
SHAPE (long_failure)
{
  if (RARE (p->at == p->end))
    refill (p, 0);
  if (RARE (b < 0))
    {
      unsigned long sum = 0;
#define MIX(i) sum = (sum ^ p->items[i]) * p->items[i + 1] + (a >> i);
      MIX (0) MIX (2) MIX (4) MIX (6)
      fail (p, (sum ^ p->kind) * p->count + (a >> 8));
    }
  return p->total += a + b;
}

static inline void
release (struct pool **p)
{
  note (*p, 7);
}

SHAPE (cleanup)
{
  if (RARE (p->at == p->end))
    refill (p, a);
  *p->at++ = a;
  if (RARE (p->pending || b < 0))
    {
      __attribute__ ((cleanup (release))) struct pool *held = p;
      if (b < 0)
        fail (p, b);
    }
  return p->total += b;
}

__attribute__ ((noinline)) static long
stepped_leaf (long a)
{
  return a * 5 + 1;
}

/* With -fipa-ra its caller knows which registers it leaves alone.  */
__attribute__ ((noinline)) static long
stepped_inner (struct pool *p, long a, long b)
{
  if (RARE (p->at == p->end))
    a += stepped_leaf (b);
  p->count += a;
  if (RARE (b < 0))
    b -= stepped_leaf (a);
  return p->total += b;
}

SHAPE (outer)
{
  long u = p->items[0], v = p->items[1], w = p->items[2], z = p->items[3];
  if (RARE (p->pending))
    u += stepped_inner (p, a, b) * v;
  return p->sum += x, (u + v) * w + z + a * b;
}
