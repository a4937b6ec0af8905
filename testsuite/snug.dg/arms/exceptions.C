// A tuple that a handler needs stays with GCC.  One that it does not need is coalesced.
// { dg-do run }
// { dg-options "-g -fnon-call-exceptions -fdump-rtl-snug_arms=exceptions.dump.snug_arms" }
// { dg-options "-g -fnon-call-exceptions -fdump-rtl-snug_arms=exceptions.dump.snug_arms -march=rv64gcv" { target riscv*-*-* } }
#ifdef __riscv
#define LMUL m1
#include "../../generators/lanes/rvv.h"
#else
#include "../../generators/lanes/neon.h"
#endif

__attribute__ ((noipa)) void
throw_if (unsigned wanted)
{
  if (wanted)
    throw wanted;
}

__attribute__ ((noipa)) void
handler_needs_tuple (uint32_t *out, const uint32_t *in, unsigned path)
{
  BEGIN;
  TUPLE (2) t = LOAD_FIELDS (2, in, 0);
  VECTOR a;
  try
    {
      if (path & 1)
        a = GET (2, t, 0);
      else
        throw_if (path & 2), a = ADD (GET (2, t, 0), SPLAT (1));
    }
  catch (unsigned)
    {
      a = GET (2, t, 1);
    }
  STORE_FIELDS (2, out, 0, SET (2, t, 0, a));
}

__attribute__ ((noipa)) void
handler_does_not (uint32_t *out, const uint32_t *in, unsigned path)
{
  try
    {
      throw_if (path & 2);
    }
  catch (unsigned)
    {
      in++;
    }
  BEGIN;
  TUPLE (2) t = LOAD_FIELDS (2, in, 0);
  VECTOR a = GET (2, t, 0), b = GET (2, t, 1);
  if (!(path & 1))
    a = ADD (a, SPLAT (1)), b = MUL (b, b);
  STORE_FIELDS (2, out, 0, CREATE2 (a, b));
}

int
main ()
{
  static uint32_t in[256] = { 10, 20, 30 }, out[256];
  const uint32_t first[] = { 11, 10, 20, 10 }, second[] = { 11, 10, 21, 20 };
  for (unsigned path = 0; path < 4; path++)
    {
      handler_needs_tuple (out, in, path);
      if (out[0] != first[path] || out[1] != 20)
        return 1;
      handler_does_not (out, in, path);
      if (out[0] != second[path])
        return 2;
    }
}

// { dg-final { scan-dump snug_arms {declined: a vector is live across an EH or abnormal edge} } }
// { dg-final { scan-dump snug_arms {coalesce members: 0 moves} } }
// { dg-final { same-with-debug-info } }
