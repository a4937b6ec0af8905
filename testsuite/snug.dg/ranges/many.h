/* MANY values are more than a call preserves, and fewer than there are registers.  */
typedef unsigned long word;
#define NINE(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7) F (n##8)
#if defined __x86_64__ || defined __s390x__
#define MANY(F) NINE (F, )
#else
#define MANY(F) NINE (F, ) NINE (F, 1)
#endif
