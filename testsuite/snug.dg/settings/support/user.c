#define cells own_cells
#include "crowded.h"

u64 inlined (u64);

u64 caller (u64 value) { return inlined (value); }
u64 other (u64 value) CROWDED
