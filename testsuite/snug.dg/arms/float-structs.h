struct pair { float x, y; };
struct quad { float x, y, z, w; };

__attribute__ ((noipa)) struct pair
bump (struct pair p, int plain)
{
  struct pair q;
  if (plain)
    q = p;
  else
    q.x = p.x + 1, q.y = p.y;
  return q;
}

__attribute__ ((noipa)) struct pair
bump_in_place (struct pair p, int plain)
{
  if (plain)
    return p;
  p.x += 1;
  return p;
}

__attribute__ ((noipa)) struct pair
load (const struct pair *from, float k, int plain)
{
  struct pair p = *from;
  return plain ? p : (struct pair) { p.x / k, p.y };
}

__attribute__ ((noipa)) void
store (struct pair *to, struct pair p, int plain)
{
  *to = plain ? p : (struct pair) { p.x + 1, p.y };
}

__attribute__ ((noipa)) struct pair
shuffle (struct pair p, unsigned choices)
{
  for (; choices; choices >>= 1)
    if (choices & 1)
      p = (struct pair) { p.y, p.x + 1 };
  return p;
}
