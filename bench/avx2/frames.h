/* The luma of the first two frames of the "video" input.  */
#include "kernel.h"

enum { WIDTH = 96, HEIGHT = 64 };

static const uint8_t *const previous = data, *const current = data + WIDTH * HEIGHT * 3 / 2;

static void prepare (void) {}
