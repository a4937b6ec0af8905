/* Functions that run short of registers on every target.  */

#define EIGHT(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7)
#define FORTY(F) EIGHT (F, 1) EIGHT (F, 2) EIGHT (F, 3) EIGHT (F, 4) EIGHT (F, 5)

/* Loads everything before it stores anything.  Most products have two users,
   so that GCC does not move them on its own.  */
#define PRODUCT(i) T x##i = in[i] * in[i + 1];
#define RESULT(i) out[2 * i] = x##i + bias; out[2 * i + 1] = x##i - bias;
#define WIDE(name, type)                                                      \
  __attribute__ ((noipa)) void name (type *__restrict out,                    \
                                     const type *__restrict in, type bias)    \
  {                                                                           \
    typedef type T;                                                           \
    FORTY (PRODUCT)                                                           \
    FORTY (RESULT)                                                            \
  }

/* Updates scattered elements in place, so each address is needed twice.  */
#define GATHER(i) sum += data[i ^ key] ^ i;
#define SCATTER(i) data[i ^ key] = sum + i;
#define SCATTERED(name)                                                         \
  __attribute__ ((noipa)) void name (unsigned long *data, long key)        \
  {                                                                           \
    unsigned long sum = 0;                                                    \
    FORTY (GATHER)                                                            \
    FORTY (SCATTER)                                                           \
  }
