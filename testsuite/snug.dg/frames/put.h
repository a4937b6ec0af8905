/* A function that the pass would change.  */

void flush (void);
extern long total;

#define PUT(name)                                                              \
  long name (long is_full, long value)                                         \
  {                                                                            \
    if (__builtin_expect (is_full, 0))                                         \
      flush ();                                                                \
    return total += value;                                                     \
  }
