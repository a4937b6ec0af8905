/* What the shapes and their driver share.  */

struct pool
{
  long *at, *end;
  long count, total, kind, pending;
  double scale, sum;
  long items[8];
};

/* These two move AT back to ITEMS.  */
long refill (struct pool *, long);
__attribute__ ((cold)) long refill_cold (struct pool *, long);
long note (struct pool *, long);
double adjust (double);
/* Returns PENDING.  */
long poll_pool (struct pool *);
__attribute__ ((noreturn)) void fail (struct pool *, long);

#define RARE(condition) __builtin_expect (!!(condition), 0)
#define SHAPE(name) long stepped_##name (struct pool *p, long a, long b, double x, double y)
