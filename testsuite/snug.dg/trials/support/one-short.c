/* The loop has more values than its calls preserve registers, in any order.  */
#define R(F) F (0) F (1) F (2) F (3) F (4) F (5) F (6) F (7)
#define LOAD(i) long a##i = p[i];
#define STEP(i) a##i = g (a##i);
#define STORE(i) p[i] = a##i;
long g (long);
void
f (long *p, long n)
{
  R (LOAD)
  while (n--)
    {
      R (STEP)
    }
  R (STORE)
}
