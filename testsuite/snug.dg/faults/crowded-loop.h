/* A loop with more values than registers, and rare calls, so that ranges
   allocates the function afresh.  It runs RARE in one of its cases.  */
long in[32], seen;
__attribute__ ((noipa)) void report (long x) { seen += x; }

#define LOAD_VALUES                                                            \
  long a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5], g = v[6],   \
       h = v[7], i = v[8], j = v[9], k = v[10], l = v[11], m = v[12],          \
       o = v[13], r = v[14], s = v[15];
#define CROWDED_LOOP(RARE)                                                     \
  for (int t = 0; t < n; t++)                                                  \
    switch (v[t & 31] & 7)                                                     \
      {                                                                        \
      case 0: a += b; c ^= d; break;                                           \
      case 1: e += f; g ^= h; break;                                           \
      case 2: i += j; k ^= l; break;                                           \
      case 3: m += o; r ^= s; RARE; break;                                     \
      case 4: report (a); b++; d++; f++; h++; break;                           \
      case 5: report (e); j++; l++; o++; s++; break;                           \
      case 6: report (i); report (m); break;                                   \
      }
#define SUM (a + b + c + d + e + f + g + h + i + j + k + l + m + o + r + s)
