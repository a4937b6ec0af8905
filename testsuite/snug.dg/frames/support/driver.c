/* Steps through each shape that is linked in.  Prints a line for each call: the shape, the input,
   a hash of what it did, and the counts of stepper.h.  Input 0 takes the usual path.  */

#include "shapes.h"
#include "stepper.h"

#include <stdio.h>
#include <string.h>

static unsigned long hash;

static long
record (long value)
{
  hash = hash * 1000003 + value;
  scramble ();
  return hash % 5;
}

long refill (struct pool *p, long a) { p->at = p->items; return record (a); }
long refill_cold (struct pool *p, long a) { return refill (p, a); }
long note (struct pool *p, long a) { return record (a + p->count); }
double adjust (double x) { return x + record (x * 16); }
long poll_pool (struct pool *p) { record (1); return p->pending; }
void fail (struct pool *p, long a) { record (a); escape (); }

/* For the cases from reports, whose structures are all words.  */
static long memory[600];
char *arena_grow (long bytes) { record (bytes); return (char *) memory; }
void arena_note (long *arena, long bytes) { record (bytes + arena[3]); }
void out_flush (long *out) { record (out[2]); out[0] = (long) memory; }
long poll_events (long *task) { record (1); return task[0]; }
void deliver (long *task, long event, long count) { record (event + count * task[4]); }

/* Addresses differ from one build to the next.  */
static long
without_address (long value, void *data)
{
  return value - (long) data + 0ul <= 256 ? value - (long) data
         : value - (long) memory + 0ul <= sizeof memory ? value - (long) memory : value;
}

static void
run (const char *name, int input, void *function, void *data, int size, long b)
{
  struct stepped_call call = step (function, (long) data, 3, b);
  if (strcmp (name, "wrap_join") != 0)
    record (without_address (call.result, data));
  for (int i = 0; i < size / sizeof (long); i++)
    record (without_address (((long *) data)[i], data));
  printf ("%s %d %lx %d %d %d %d %lx\n", name, input, hash + memory[0] + memory[1], call.steps,
          call.framed, call.saves, call.lost, call.lost_at);
  hash = 0;
}

static void
run_shape (const char *name, void *function)
{
  static const struct { int is_full, b, pending, kind; } inputs[] = {
    { 0, 2, 0, 0 }, { 1, 2, 0, 3 }, { 0, -2, 0, 2 }, { 0, 50, 1, 1 }, { 1, -2, 1, 1 }
  };
  for (int i = 0; function && i < sizeof inputs / sizeof *inputs; i++)
    {
      struct pool p = { p.items + 8 * inputs[i].is_full, p.items + 8, 1, 2, inputs[i].kind,
                        inputs[i].pending, 0.5, 4, { 9, 8, 3, 6, 5, 4, 3, 2 } };
      run (name, i, function, &p, sizeof p, inputs[i].b);
    }
}

#define FIND(name) ({ extern char stepped_##name[] __attribute__ ((weak)); stepped_##name; })
#define RUN(name) run_shape (#name, FIND (name))
#define FAMILY(name)                                                           \
  RUN (name##_ways), RUN (name##_loop), RUN (name##_switch), RUN (name##_tail), \
  RUN (name##_noreturn), RUN (name##_cold), RUN (name##_float)

int
main (void)
{
  start_stepping ();
  for (int i = 0; FIND (wrap_arg) && i < 2; i++)
    {
      long end = (long) (memory + 8), at = i ? end : (long) memory;
      long arena[4] = { at, end }, out[3] = { at, end }, task[5] = { i, (long) memory, 0, 3, 1 };
      run ("wrap_arg", i, FIND (wrap_arg), arena, sizeof arena, 0);
      run ("wrap_join", i, FIND (wrap_join), out, sizeof out, 77 + i);
      run ("wrap_part", i, FIND (wrap_part), task, sizeof task, 0);
    }
  FAMILY (arg), FAMILY (join), FAMILY (part);
  RUN (large_frame), RUN (variable_frame), RUN (long_failure), RUN (cleanup);
  RUN (outer), RUN (catches);
}
