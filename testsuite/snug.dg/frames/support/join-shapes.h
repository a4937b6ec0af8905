/* As in wrap_join, a rare call leads back to the fast path.  */

SHAPE (join_ways)
{
  if (RARE (p->at == p->end))
    refill (p, a);
  *p->at++ = a;
  if (RARE (b < 0))
    b = note (p, b);
  p->total += b;
  if (RARE (p->pending))
    note (p, a + b);
  return p->count += a;
}

SHAPE (join_loop)
{
  for (long i = 0; i < a; i++)
    {
      if (__builtin_expect_with_probability (p->at == p->end, 0, 0.999))
        refill (p, i);
      *p->at++ = b + i;
    }
  return p->count += b;
}

SHAPE (join_switch)
{
  switch (__builtin_expect (p->kind, 0))
    {
    case 0: a += b; break;
    case 1: a += note (p, b); break;
    case 2: a ^= b; break;
    case 3: b -= refill (p, a); break;
    case 4: b <<= 2; break;
    case 5: a *= b; break;
    }
  p->total += a;
  return p->count += b;
}

SHAPE (join_tail)
{
  if (RARE (p->at == p->end))
    refill (p, a);
  *p->at++ = a;
  return note (p, b);
}

SHAPE (join_noreturn)
{
  if (RARE (p->at == p->end) && refill (p, a) < 0)
    fail (p, a);
  *p->at++ = a;
  if (RARE (b < 0))
    fail (p, b);
  return p->total += b;
}

SHAPE (join_cold)
{
  if (p->at == p->end)
    refill_cold (p, a);
  *p->at++ = a;
  return p->total += b;
}

SHAPE (join_float)
{
  if (RARE (p->pending))
    p->scale = adjust (p->scale);
  p->sum += x * p->scale + y;
  return a + b;
}
