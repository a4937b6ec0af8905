/* snug must change just those functions whose names start with "on_".  */

#include "crowded.h"

OFF u64 off_declared (u64);

u64 on_first (u64 value) CROWDED
OFF u64 off_defined (u64 value) CROWDED
u64 off_declared (u64 value) CROWDED
__attribute__ ((snug (SKIP_ALL))) u64 off_skipped (u64 value) CROWDED

OFF APART static u64 off_cloned (u64 value, int unused) CROWDED
APART static u64 on_cloned (u64 value, int unused) CROWDED
u64 clones (u64 value) { return off_cloned (value, 1) + on_cloned (value, 1); }

OFF __attribute__ ((always_inline)) static inline u64 early (u64 value) CROWDED
static inline u64 between (u64 value) { return early (value); }
u64 off_inlines_early (u64 value) { return between (value + 1); }

OFF static u64 late (u64 value) CROWDED
u64 off_inlines_late (u64 value) { return late (value + 2); }

static u64 plain (u64 value) CROWDED
OFF u64 off_inlines_plain (u64 value) { return plain (value + 3); }

OFF APART u64 off_called (u64 value) CROWDED
u64 on_calls (u64 value) { value = off_called (value); CROWDED }
