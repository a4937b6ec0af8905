/* More values than any target has registers.  */
#define TEN(F, t) F (t##0) F (t##1) F (t##2) F (t##3) F (t##4) F (t##5) F (t##6) F (t##7) F (t##8) F (t##9)
#define FORTY(F) TEN (F, ) TEN (F, 1) TEN (F, 2) TEN (F, 3)

#define DECLARE(i) unsigned long x##i;
#define MIX(i) s = (s ^ x##i) * 5;

/* What summing and then mixing gives, if the values are 100, 101 and so on.  */
static inline unsigned long
expected (void)
{
  unsigned long s = 0;
  for (volatile int k = 0; k < 40; k++)
    s = s * 3 + 100 + k;
  for (volatile int k = 0; k < 40; k++)
    s = (s ^ (100 + k)) * 5;
  return s;
}
