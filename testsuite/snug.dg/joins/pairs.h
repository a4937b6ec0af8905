/* Two scalars that are loaded and stored side by side, and otherwise used apart.  */
struct state { long a, b; };
struct point { double x, y; };
struct frame { long *lo, *hi; };
void visit (void *);
#define KERNEL __attribute__ ((noipa)) void
#define NEXT goto *ops[*pc++]

KERNEL
threaded (struct frame *f, const unsigned char *pc)
{
  static const void *const ops[] = { &&halt, &&call, &&push, &&take, &&flip };
  long *lo = f->lo, *hi = f->hi;
  NEXT;
push: *hi++ = *pc; NEXT;
take: *hi++ = *lo++; NEXT;
flip: hi[-1] = ~hi[-1]; NEXT;
call: f->lo = lo, f->hi = hi; visit (f); lo = f->lo, hi = f->hi; NEXT;
halt: f->lo = lo, f->hi = hi;
}

KERNEL
counters (struct state *s, const unsigned char *pc)
{
  static const void *const ops[] = { &&halt, &&call, &&up, &&mix, &&down };
  long a = s->a, b = s->b;
  NEXT;
up: a += *pc; NEXT;
mix: b ^= a; NEXT;
down: b -= 3; NEXT;
call: s->a = a, s->b = b; visit (s); a = s->a, b = s->b; NEXT;
halt: s->a = a, s->b = b;
}

KERNEL
turtle (struct point *p, const unsigned char *pc)
{
  static const void *const ops[] = { &&halt, &&call, &&east, &&north, &&shear };
  double x = p->x, y = p->y;
  NEXT;
east: x += 1; NEXT;
north: y *= 2; NEXT;
shear: x -= y; NEXT;
call: p->x = x, p->y = y; visit (p); x = p->x, y = p->y; NEXT;
halt: p->x = x, p->y = y;
}

KERNEL
switched (struct state *s, const unsigned char *pc)
{
  long a = s->a, b = s->b;
  for (;;)
    switch (*pc++)
      {
      case 0: s->a = a, s->b = b; return;
      case 1: s->a = a, s->b = b; visit (s); a = s->a, b = s->b; break;
      case 2: a += *pc; break;
      case 3: b ^= a; break;
      case 4: b -= 3; break;
      }
}

typedef unsigned long two __attribute__ ((vector_size (16)));

KERNEL
by_hand (struct state *s, const unsigned char *pc)
{
  two v;
  __builtin_memcpy (&v, s, sizeof v);
  while (*pc)
    v = (two) { v[1] + *pc++, v[0] * 5 };
  __builtin_memcpy (s, &v, sizeof v);
}

KERNEL
two_ways (struct state *s, const unsigned char *pc)
{
  two v = { s->b, 7 };
  for (; *pc; pc++)
    if (*pc & 1)
      v = (two) { v[0] * v[1], v[1] + 1 };
    else
      s->a += v[0], v = (two) { v[1] ^ *pc, s->a };
  __builtin_memcpy (s, &v, sizeof v);
}
