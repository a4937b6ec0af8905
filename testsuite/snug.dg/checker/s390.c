/* For checker.exp.  */
typedef unsigned long word;
typedef unsigned char byte;
void opaque (void);

void fill_register__dead (byte *p, byte *q, long n) /* committed */
{
  for (byte c = *p, next; n--; c = next)
    next = q[n], q[n] = c;
}

#define INSERT union { unsigned word; byte bytes[4]; } u = { a }; u.bytes[3] = *p

void fill_register__product (unsigned a, byte *p, unsigned *q) /* it now overwrites bits that are live */
{
  INSERT;
  *q = u.word * 3;
}

void fill_register__later_block (unsigned a, byte *p, unsigned *q, int n) /* it now overwrites bits that are live */
{
  INSERT;
  *p = u.word + 1;
  do
    *q++ = u.word * n >> 1;
  while (--n);
}

void fuse_unsigned (byte *p) /* committed */
{
  if (*p > 92)
    opaque ();
}

void fuse_signed (byte *p) /* check failed */
{
  if (*p > 92)
    opaque ();
}

void fuse_other_number (byte *p) /* check failed */
{
  if (*p > 92)
    opaque ();
}

/* Later processors compare and branch in one instruction.  */
__attribute__ ((target ("arch=z196")))
void test_in_place (long a, long *p) /* committed */
{
  if (a)
    opaque (), *p = a;
}

word reuse_load__volatile (volatile word *p) /* check failed */
{
  word x = *p, y = *p;
  return x ^ y;
}

word reuse_load__after_store (word *p, word *q) /* check failed */
{
  word x = *p;
  *q = 1;
  word y = *p;
  *q = y;
  return x ^ y;
}

#define WALK(first, step)                   \
  word x = first;                           \
  for (long i = 0; i < n; i++)              \
    x = step;                               \
  return (signed char) x

word drop_extension__extended (signed char *p, long n) /* committed */
{
  WALK (*p, p[i] & 1 ? x ^ p[i] : ~x);
}

word drop_extension__carries (signed char *p, long n) /* it may compute other bits */
{
  WALK (*p, (x >> 9) + x + p[i]);
}

word drop_extension__zeros (byte *p, long n) /* it may compute other bits */
{
  WALK (*p, (x >> 1) ^ p[i]);
}

long widen_with_sign (int *p) /* committed */
{
  int x = *p;
  opaque ();
  return x;
}

long widen_with_zeros (int *p) /* it may compute other bits */
{
  int x = *p;
  opaque ();
  return x;
}

long widen_with_sign__still_read (int *p) /* is still in use */
{
  int x = *p;
  opaque ();
  *p = x;
  return x;
}

#define SUM                                                                     \
  unsigned __int128 s = (unsigned __int128) a * b + (unsigned __int128) c * d;  \
  word t;                                                                       \
  if (__builtin_add_overflow ((word) s, (word) (s >> 64), &t))                  \
    opaque ();                                                                  \
  return t

word split_sum (word a, word b, word c, word d) /* committed */
{
  SUM;
}

word split_without_carry (word a, word b, word c, word d) /* it leaves another value in a half */
{
  SUM;
}

word split_wrong_half (word a, word b, word c, word d) /* it leaves another value in a half */
{
  SUM;
}

word split_and_change_flags (word a, word b, word c, word d) /* it is new, but is no operation on words */
{
  SUM;
}
