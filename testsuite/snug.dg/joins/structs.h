/* Small structs that come and go in registers.  */
struct rgb { float c[3]; };
struct mixed { int n[2]; float f; };
struct ints { int n[3]; };
struct floats { float c[4]; };
struct shorts { short n[3]; };
#define KERNEL __attribute__ ((noipa))

KERNEL struct rgb
blend (struct rgb a, struct rgb b, float t)
{
  struct rgb r;
  for (int i = 0; i < 3; i++)
    r.c[i] = a.c[i] + (b.c[i] - a.c[i]) * t;
  return r;
}

KERNEL float dot (struct rgb a, struct rgb b) { return a.c[0] * b.c[0] + a.c[1] * b.c[1] + a.c[2] * b.c[2]; }
KERNEL struct rgb grey (float v) { return (struct rgb) { { v, v, v + 1 } }; }
KERNEL struct mixed scale (struct mixed m) { m.f *= 2, m.n[0]++; return m; }
KERNEL struct ints rotate (struct ints v) { return (struct ints) { { v.n[1], v.n[2], v.n[0] } }; }
KERNEL struct shorts step (struct shorts v) { v.n[2] += v.n[0]; return v; }
KERNEL struct floats twice (struct floats v) { for (int i = 0; i < 4; i++) v.c[i] *= 2; return v; }
