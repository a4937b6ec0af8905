/* Each function that keeps %r12 follows one that frees it.  */
#include "../crowd.h"
extern __thread u64 local;
#define PAIR(name, ...) \
  __VA_ARGS__ u64 frees_##name (u64 h) { CROWD (); return h; } \
  __VA_ARGS__ u64 keeps_##name (u64 h) { CROWD (h += local); return h; }
PAIR (first)
PAIR (older, __attribute__ ((target ("arch=z10"))))
PAIR (framed, __attribute__ ((optimize ("no-omit-frame-pointer"))))
PAIR (last)
