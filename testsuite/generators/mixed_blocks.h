/* What each program of mixed_blocks.py starts with.  */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long u64;
typedef unsigned __int128 u128;
typedef signed char s8;
typedef short s16;
typedef int s32;
typedef long s64;
typedef __int128 s128;

#define AT(type, place) (((struct __attribute__ ((packed, may_alias)) { type x; } *) (place))->x)
#define BITS(type) (8 * sizeof (type))
#define ROTATE(type, x, n) ({ type x_ = x; u32 n_ = n; \
  (type) (x_ << n_ % BITS (type) | x_ >> -n_ % BITS (type)); })
#define FUNNEL(type, low, high, n) ((type) (low) >> (n) | (type) (high) << (BITS (type) - (n)))
#define VECTOR(type) __attribute__ ((vector_size (16))) type
#define HELPER static __attribute__ ((noipa, unused))
#define DRIVER __attribute__ ((noipa, optimize ("O0")))

/* None of these has padding, so every byte of them has a value.  */
struct fields { u64 a : 3, b : 13; s64 c : 17; u64 d : 31; u32 e : 1; s32 f : 7; u32 g : 24; u32 h; };
struct __attribute__ ((packed)) tight { u8 a; u32 b; u64 c : 41, d : 23; u16 e; };
struct pair { u64 low, high; };
struct record { u64 a[3]; u32 b[3]; u16 c[2]; };
union overlay { u128 whole; u64 d[2]; u32 w[4]; u16 h[8]; u8 b[16]; struct fields fields; };

struct state
{
  u8 bytes[320];
  union overlay overlays[2];
  struct fields fields[2];
  struct record records[4];
  struct tight tight[16];
  u64 words[16];
} state;
__thread u64 local_words[4];
u64 notes;
void *way_out[5];

/* P and Q point into S's bytes, at most 7 apart.  */
u64 kernel (u8 *p, u8 *q, struct state *s, u64 h, u32 k, u16 l, u64 m, s8 n, u128 o);

HELPER u64 exchange (u8 *place, u64 x) { u64 old = AT (u64, place); AT (u64, place) = x; return old; }
HELPER __attribute__ ((const)) u64 stir (u64 x, u32 y) { return x * 5 + y; }
HELPER __attribute__ ((pure)) u64 peek (u64 x) { return state.words[x % 16]; }
HELPER struct pair turn (struct pair x) { return (struct pair) { x.high + 1, x.low }; }
HELPER struct record alter (struct record x, u32 y) { x.b[1] += y; return x; }
HELPER void leave (void **where, u64 x) { if (x & 1) __builtin_longjmp (where, 1); }

HELPER u64
many (u8 a, u64 b, s16 c, u32 d, u64 e, u128 f, s32 g, u64 h, s8 i, u64 j, u16 k)
{
  return a + 2 * b + 3 * c + d + 5 * e + (f >> 9) + (u64) g * 7 + (h ^ i) + (j ^ k);
}

/* The last argument of total.  */
#ifdef FLOATS
#define LAST(x) ((x) * 0.75)
#else
#define LAST(x) 0
#endif

HELPER u64
total (int count, ...)
{
  __builtin_va_list list;
  u64 sum = 0;
  __builtin_va_start (list, count);
  while (count--)
    sum = sum * 3 + __builtin_va_arg (list, u64);
#ifdef FLOATS
  sum += (s64) __builtin_va_arg (list, double);
#endif
  __builtin_va_end (list);
  return sum;
}

#ifdef __EXCEPTIONS
#include <unwind.h>

static inline __attribute__ ((always_inline)) void note (u64 *x) { notes = notes * 3 + *x; }
#define NOTED __attribute__ ((cleanup (note)))

static _Unwind_Reason_Code
catch_last (int version, _Unwind_Action actions, _Unwind_Exception_Class class,
            struct _Unwind_Exception *exception, struct _Unwind_Context *context, void *data)
{
  leave (way_out, (actions & _UA_END_OF_STACK) != 0);
  return _URC_NO_REASON;
}

HELPER void
may_throw (u64 x)
{
  static struct _Unwind_Exception exception;
  if (x % 4 == 0)
    _Unwind_ForcedUnwind (&exception, catch_last, 0);
}
#else
#define NOTED
#endif

/* Each round has other data, and another distance from P to Q.  */
DRIVER int
main (void)
{
  static u64 round, x = 1, result, i;
  for (round = 0; round < 8; round++)
    {
      for (i = 0; i < sizeof state; i++)
        ((u8 *) &state)[i] = (x = x * 6364136223846793005 + 1442695040888963407) >> 56;
      result = 0;
      if (!__builtin_setjmp (way_out))
        result = kernel (state.bytes + 8, state.bytes + 8 + round, &state, x, x >> 9, x >> 20,
                         x * x, x >> 40, (u128) x << 61 | round);
      u64 hash = local_words[0] + 3 * local_words[1] + 5 * local_words[2] + 7 * local_words[3];
      for (i = 0; i < sizeof state; i++)
        hash = hash * 1000003 + ((u8 *) &state)[i];
      __builtin_printf ("%lu: %lx %lx %lx\n", round, result, notes, hash);
    }
  return 0;
}
