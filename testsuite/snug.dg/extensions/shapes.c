/* Each function has extensions that can go.  Its twin is not optimized.  */
/* { dg-do run } */
typedef unsigned char byte;
#define TWINS(name, ...)                                                                   \
  __attribute__ ((noipa)) long name (const void *in, long n) { __VA_ARGS__ }               \
  __attribute__ ((noipa, optimize ("O0"))) long name##_0 (const void *in, long n) { __VA_ARGS__ }
volatile short sink;

TWINS (scanner, const byte *p = in, *table = in; long sum = 0;
       for (byte c; (c = *p++) && n--;) { if (table[c] & 8) sum++; else if (c == '"') break; }
       return sum;)
TWINS (byte_or_end, const byte *p = in; int c = -1;
       if (n < 100) { byte b = p[n]; sink = b; c = b; }
       return c;)
TWINS (minimum, const int *p = in; int least = p[0]; long sum = 0;
       for (long i = 1; i < n; i += 2)
         {
           int next = p[i] < p[i + 1] ? p[i] : p[i + 1];
           if (next < least) { least = next; sink = 1; }
           sum += least;
         }
       return sum;)
TWINS (halfwords, const short *p = in; short last = p[0]; long sum = 0;
       for (long i = 1; i < n; i++) { sum += last * n; sink = last; last = p[i]; }
       return sum;)
TWINS (chain, const unsigned short *p = in; unsigned at = p[0] & 255; long sum = 0;
       while (n--) { sum += at; at = p[at] & 255; }
       return sum;)
TWINS (hashed, const byte *p = in; unsigned long h = 0;
       for (long i = 0; i < n; i += 2) { h = p[h ^ p[i]]; h = p[h ^ p[i + 1]]; }
       return h;)
/* These need an extension that a careless pass would drop.  */
TWINS (both_ways, const byte *p = in; byte c = p[0]; long sum = 0;
       for (long i = 1; i < n; i++) { sum += c * 3 + (signed char) c; sink = c; c = p[i]; }
       return sum;)
TWINS (carries, const byte *p = in; unsigned long x = p[0], sum = 0;
       for (long i = 1; i < n; i++) { sum += x * (byte) x; x += p[i]; }
       return sum;)

#define CHECK(name) if (name (data, n) != name##_0 (data, n)) return 1;

int
main (void)
{
  static union { byte bytes[1024]; short halves[512]; int words[256]; } all;
  void *data = &all;
  for (unsigned i = 0, x = 1; i < 1024; i++)
    all.bytes[i] = (x = x * 1103515245 + 12345) >> 16;
  for (long n = 0; n < 120; n++)
    {
      CHECK (scanner) CHECK (byte_or_end) CHECK (minimum) CHECK (halfwords)
      CHECK (chain) CHECK (hashed) CHECK (both_ways) CHECK (carries)
    }
  return 0;
}

/* { dg-final { differs-from-stock } } */
/* { dg-final { same-with-debug-info } } */
