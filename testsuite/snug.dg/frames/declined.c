/* Each function but the first gives the pass one reason to decline.  */
/* { dg-options "-fno-ipa-icf" } */
#include "put.h"

PUT (changed)
__attribute__ ((optimize ("no-shrink-wrap"))) PUT (unwrapped)
__attribute__ ((cold)) PUT (cold)

long
calls_first (long value)
{
  flush ();
  return total += value;
}

long
nearly_always_calls (long is_full, long value)
{
  if (__builtin_expect_with_probability (is_full != 0, 1, 0.999))
    flush ();
  return total += value;
}

long
saves_everything (long value)
{
  if (__builtin_expect (value < 0, 0))
    __builtin_unwind_init ();
  return total += value;
}

/* { dg-final { scan-dump-times snug_frames {need no frame} 1 } } */
/* { dg-final { scan-dump-times snug_frames {declined: shrink-wrapping is off} 1 } } */
/* { dg-final { scan-dump-times snug_frames {declined: it is optimized for size} 1 } } */
/* { dg-final { scan-dump-times snug_frames {declined: its first block needs a frame} 1 } } */
/* { dg-final { scan-dump-times snug_frames {declined: no path without a frame is worth its size} 1 } } */
/* { dg-final { scan-dump-times snug_frames {declined: it takes part in a non-local jump} 1 } } */
/* { dg-final { scan-dump-times snug_frames_dispatch {one way leads out} 1 } } */
