/* As in wrap_arg, a slow path keeps the arguments across its calls, and returns by itself.  */

SHAPE (arg_ways)
{
  a = (a + 7) & -8;
  if (RARE (p->at == p->end))
    return refill (p, a) + note (p, b) + a;
  b += *p->at;
  if (RARE (b < 0))
    return note (p, b) * a + b + p->count;
  if (RARE (p->pending))
    return note (p, a) - note (p, b) + p->total;
  *p->at++ = a;
  return b;
}

SHAPE (arg_loop)
{
  for (long i = 0; i < 4; i++)
    {
      if (RARE (p->items[i] < b))
        return note (p, i) + note (p, a) + i + b;
      if (p->items[i] == a)
        return i;
    }
  return p->count;
}

SHAPE (arg_switch)
{
  a += p->count;
  switch (__builtin_expect (p->kind, 0))
    {
    case 0: return p->total = a + b;
    case 1: return note (p, a) + b + p->total;
    case 2: return a ^ b;
    case 3: return refill (p, b) * a + p->count;
    case 4: return a - b;
    case 5: return a * b;
    default: return 0;
    }
}

SHAPE (arg_tail)
{
  a = a * 3 + p->count;
  if (RARE (p->pending))
    return note (p, refill (p, a) + a + b);
  p->total = a;
  return note (p, b);
}

SHAPE (arg_noreturn)
{
  a += p->count;
  if (RARE (b < 0))
    fail (p, note (p, a) + b);
  if (RARE (p->at == p->end))
    return refill (p, b) + a + p->total;
  return *p->at++ = a + b;
}

SHAPE (arg_cold)
{
  a = (a + 7) & -8;
  if (p->at == p->end)
    return refill_cold (p, a) + note (p, b) + a;
  return *p->at++ = a + b;
}

SHAPE (arg_float)
{
  x *= p->scale;
  if (RARE (p->pending))
    {
      p->sum = adjust (x) * y + x;
      return a;
    }
  p->sum += x;
  return b;
}
