/* Runs each kernel and its reference along every path, and prints the names of
   those that disagree.  It fails if any does, or if there are none.  The argument
   is the number of elements in a vector.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scalar.h"

extern const struct entry kernels[], references[];
/* Calls a kernel, and leaves in ZA what it made of a ZA of zeros.  */
void call_kernel (const struct entry *, uint32_t *, const uint32_t *, unsigned, uint32_t *za);

int elements;
static uint32_t za[4 * max_elements * max_elements];

#define EACH(i, n) for (int i = 0; i < (n); i++)

vector
load (const uint32_t *from)
{
  vector r;
  EACH (i, elements) r.e[i] = from[i];
  return r;
}

void
store (uint32_t *to, vector x)
{
  EACH (i, elements) to[i] = x.e[i];
}

vector
splat (uint32_t x)
{
  vector r;
  EACH (i, elements) r.e[i] = x;
  return r;
}

vector
constant (int n)
{
  vector r;
  EACH (i, elements) r.e[i] = CONSTANT_ELEMENT (n, i % 4);
  return r;
}

uint64_t
half (vector a, int which)
{
  return (uint64_t) a.e[2 * which + 1] << 32 | a.e[2 * which];
}

vector
with_low_half (vector a, uint64_t x)
{
  a.e[0] = x, a.e[1] = x >> 32;
  return a;
}

vector
narrow (vector a, vector b)
{
  vector r;
  EACH (i, 2)
    {
      r.e[i] = (a.e[2 * i] & 0xffff) | a.e[2 * i + 1] << 16;
      r.e[i + 2] = (b.e[2 * i] & 0xffff) | b.e[2 * i + 1] << 16;
    }
  return r;
}

vector
arithmetic (char operation, vector a, vector b)
{
  EACH (i, elements)
    switch (operation)
      {
      case '+': a.e[i] += b.e[i]; break;
      case '-': a.e[i] -= b.e[i]; break;
      case '*': a.e[i] *= b.e[i]; break;
      case '^': a.e[i] ^= b.e[i]; break;
      case 'f': a.e[i] -= i < 2 ? b.e[i] : 0; break;
      case 'l': a.e[i] *= b.e[i / 4 * 4 + 1]; break;
      }
  return a;
}

vector
scale_by_sum (vector a)
{
  uint32_t sum = 0;
  EACH (i, elements) sum += a.e[i];
  EACH (i, elements)
    {
      int64_t product = (int64_t) (int32_t) a.e[i] * (int32_t) sum >> 31;
      a.e[i] = product > INT32_MAX ? INT32_MAX : product;
    }
  return a;
}

vector
look_up (int n, tuple table, vector x)
{
  uint8_t *bytes = (uint8_t *) x.e;
  EACH (i, 16)
    {
      int index = bytes[i] & 63;
      bytes[i] = index < 16 * n ? ((uint8_t *) table.v[index / 16].e)[index % 16] : 0;
    }
  return x;
}

tuple
load_tuple (int n, const uint32_t *from, int by_field)
{
  tuple t;
  EACH (m, n) EACH (i, elements) t.v[m].e[i] = from[by_field ? i * n + m : m * elements + i];
  return t;
}

void
store_tuple (int n, uint32_t *to, tuple t, int by_field)
{
  EACH (m, n) EACH (i, elements) to[by_field ? i * n + m : m * elements + i] = t.v[m].e[i];
}

tuple
set (tuple t, int member, vector x)
{
  t.v[member] = x;
  return t;
}

tuple
load_first (int n, tuple t, const uint32_t *from)
{
  EACH (m, n) t.v[m].e[0] = from[m];
  return t;
}

tuple
add_each (int n, tuple t, vector x)
{
  EACH (m, n) t.v[m] = ADD (t.v[m], x);
  return t;
}

tuple
doubled (int n, tuple t)
{
  EACH (m, n) t.v[m] = ADD (t.v[m], t.v[m]);
  return t;
}

void
za_update (int n, int slice, tuple t, int keep)
{
  int stride = 4 * elements / n;
  EACH (m, n) EACH (i, elements)
    {
      uint32_t *cell = &za[(slice + m * stride) * elements + i];
      *cell = (keep ? *cell : 0) + t.v[m].e[i];
    }
}

int
main (int argc, char **argv)
{
  static uint32_t in[input_vectors * max_elements], their_za[sizeof za / sizeof *za];
  static uint32_t ours[output_vectors * max_elements], theirs[output_vectors * max_elements];
  elements = atoi (argv[argc - 1]);
  size_t out_size = output_vectors * elements * 4, za_size = 16 * elements * elements;
  EACH (i, input_vectors * max_elements) in[i] = (uint32_t) rand () * 2654435761u >> (i & 1);
  int count = 0, wrong = 0;
  for (; kernels[count].name; count++)
    EACH (path, paths)
      {
        memset (ours, 0, out_size);
        memset (theirs, 0, out_size);
        memset (za, 0, za_size);
        references[count].run (ours, in, path);
        call_kernel (&kernels[count], theirs, in, path, their_za);
        if (memcmp (ours, theirs, out_size) || memcmp (za, their_za, za_size))
          {
            printf ("wrong %s\n", kernels[count].name);
            wrong++;
            break;
          }
      }
  return wrong || !count;
}
