// Shapes that throw and catch.

extern "C" {
#include "shapes.h"

struct guard
{
  pool *p;
  ~guard () { note (p, 7); }
};

__attribute__ ((noipa)) long
refill_or_throw (pool *p, long a)
{
  if (p->pending)
    throw a;
  return refill (p, a);
}

__attribute__ ((noipa)) long
stepped_throws (pool *p, long a, long b)
{
  if (RARE (p->at == p->end))
    {
      guard held{ p };
      refill_or_throw (p, a);
    }
  *p->at++ = a;
  if (RARE (b < 0))
    throw b;
  return p->total += b;
}

SHAPE (catches)
{
  if (RARE (p->pending || b < 0))
    try
      {
        a += stepped_throws (p, a, b);
      }
    catch (long thrown)
      {
        b += thrown;
      }
  p->sum += x;
  return p->count += a * b;
}
}
