/* As in wrap_part, every path calls, but only a rare one keeps many values across calls.  */

#define DRAIN(call)                                                            \
  for (long i = p->count, end = i + 3, mask = p->kind | 3, sum = p->total; i != end; i++) \
    sum += call (p, p->items[i & mask] + n + sum)

SHAPE (part_ways)
{
  long n = poll_pool (p);
  if (RARE (n))
    DRAIN (note);
  if (RARE (p->at == p->end))
    {
      long u = p->items[0], v = p->items[1], w = p->items[2], z = p->items[3];
      p->total = (refill (p, 0) + u) * v + w * z;
    }
  return p->total;
}

SHAPE (part_loop)
{
  for (long n; a > 0; a--)
    if (__builtin_expect_with_probability ((n = poll_pool (p)) != 0, 0, 0.999))
      DRAIN (note);
  return p->total;
}

SHAPE (part_switch)
{
  long n = poll_pool (p);
  switch (__builtin_expect_with_probability (p->kind, 0, 0.99))
    {
    case 0: return n;
    case 1: DRAIN (note); break;
    case 2: return n + 5;
    case 3: return refill (p, n) + 1;
    case 4: return n * 9;
    }
  return p->total;
}

SHAPE (part_tail)
{
  long n = poll_pool (p);
  if (RARE (n))
    DRAIN (note);
  return note (p, 1);
}

SHAPE (part_noreturn)
{
  long n = poll_pool (p);
  if (RARE (n))
    {
      DRAIN (note);
      fail (p, n);
    }
  return p->total;
}

SHAPE (part_cold)
{
  long n = poll_pool (p);
  if (n)
    DRAIN (refill_cold);
  return p->total;
}

SHAPE (part_float)
{
  if (RARE (poll_pool (p)))
    {
      double u = p->scale, v = p->sum, w = u * v;
      p->sum = (adjust (u) + v) * w + u;
    }
  return p->total;
}
