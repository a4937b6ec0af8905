/* One value crosses each call, and not its inputs.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-snug-only=hoist -fdump-rtl-snug_hoist" } */
#define APART __attribute__ ((noipa))
long committed;
APART int lock (void) { return 1; }
APART long add (long a, long b) { return a + b; }
APART void commit (long x) { committed += x; }

APART void
in_a_branch (long year, long month, long day, long hour, long minute)
{
  long stamp = (((year * 12 + month) * 31 + day) * 24 + hour) * 60 + minute;
  if (lock ())
    commit (stamp);
}

APART void
in_the_block (long a, long b, long c, long d)
{
  lock ();
  commit ((a ^ b) + (c | d));
}

APART void
two_results (long a, long b, long c, long d, long e)
{
  if (lock ())
    commit (add (a + b + e, c ^ d));
}

APART void
past_two_calls (unsigned a, unsigned b, unsigned c)
{
  if (lock ())
    if (add (1, 2))
      commit (a << 16 | b << 8 | c);
}

APART void
after_arguments (long a, long b, long c, long d)
{
  long first = a + 1, second = b + 2;
  if (add (first, second))
    commit ((a - b) ^ (c - d));
}

/* The saves run once, and the operations would run in every iteration.  */
APART void
in_a_loop (long *p, int n)
{
  for (int i = 0; i < n; i++)
    {
      long a = p[i], b = p[i + 1], c = p[i + 2];
      if (lock ())
        commit (a ^ b ^ c);
    }
}

/* The inputs cross the call anyway.  */
APART void
kept (long a, long b)
{
  lock ();
  commit (a + b);
  commit (add (a, b));
}

int
main (void)
{
  long p[] = { 1, 2, 4, 8 };
  in_a_branch (1, 2, 3, 4, 5);
  in_the_block (1, 2, 4, 8);
  two_results (1, 2, 3, 4, 5);
  past_two_calls (1, 2, 3);
  after_arguments (9, 2, 7, 4);
  in_a_loop (p, 2);
  kept (1, 2);
  return committed != 629525 + 15 + 15 + 66051 + 4 + 21 + 6;
}

/* { dg-final { scan-dump-times snug_hoist {operations of \w+ move above} 5 } } */
/* { dg-final { scan-dump-not snug_hoist {operations of (kept|in_a_loop)} } } */
/* { dg-final { same-with-debug-info } } */
