/* Keeps more values alive than any target has registers, from EACH (LOAD) to EACH (FOLD).  */

typedef unsigned long long u64;
enum { VALUES = 36 };

#define SIX(X, n) X (n##0) X (n##1) X (n##2) X (n##3) X (n##4) X (n##5)
#define EACH(X) SIX (X, 1) SIX (X, 2) SIX (X, 3) SIX (X, 4) SIX (X, 5) SIX (X, 6)
#define SLOT(n) ((n / 10 - 1) * 6 + n % 10)
#define LOAD(n) u64 v##n = cells[SLOT (n)] ^ SLOT (n);
#define STORE(n) cells[SLOT (n)] = value + SLOT (n);
#define FOLD(n) sum = sum * 31 + v##n;
#define CHECK(condition) ((condition) ? (void) 0 : __builtin_abort ())

u64 cells[VALUES];

__attribute__ ((noipa)) static void
fill (u64 value)
{
  for (int i = 0; i < VALUES; i++)
    cells[i] = value + i;
}

/* What EACH (LOAD) and EACH (FOLD) give after fill (VALUE).  */
__attribute__ ((noipa, optimize ("O0"))) static u64
folded (u64 value)
{
  u64 sum = 0;
  for (int i = 0; i < VALUES; i++)
    sum = sum * 31 + ((value + i) ^ i);
  return sum;
}

__attribute__ ((noipa, optimize ("O0"))) static int
is_filled (u64 value)
{
  for (int i = 0; i < VALUES; i++)
    if (cells[i] != value + i)
      return 0;
  return 1;
}
