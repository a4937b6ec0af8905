/* CROWD updates H, and runs MIDDLE while more values are live than there are registers.  */
typedef unsigned long u64;
#define R(F, X) F (0, X) F (1, X) F (2, X) F (3, X) F (4, X) F (5, X) F (6, X) F (7, X) F (8, X) \
  F (9, X) F (10, X) F (11, X) F (12, X) F (13, X) F (14, X) F (15, X) F (16, X) F (17, X)
#define MAKE(i, X) u64 a##i = h = h * h ^ X (i);
#define MIX1(i, X) h = (h ^ a##i) * 31;
#define MIX2(i, X) h = (h + a##i) * 33;
#define ODD(i) (2 * i + 1)
#define CROWD_WITH(X, MIDDLE) { R (MAKE, X) MIDDLE; R (MIX1, X) R (MIX2, X) }
#define CROWD(MIDDLE) CROWD_WITH (ODD, MIDDLE)

/* Defines NAME, and NAME_reference, which snug leaves alone.  */
#define TWICE(name, ...) \
  __attribute__ ((noipa)) u64 name __VA_ARGS__ \
  __attribute__ ((noipa, optimize ("O0"))) u64 name##_reference __VA_ARGS__
