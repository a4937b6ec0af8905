#include "crowded.h"

APART u64 first (u64 value) CROWDED
APART u64 second (u64 value) { value++; CROWDED }
__attribute__ ((visibility ("hidden"))) u64 inlined (u64 value) { value += 2; CROWDED }
