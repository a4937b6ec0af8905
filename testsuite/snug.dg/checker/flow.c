/* For checker.exp: edits of the flow graph.  main compares each function with one that has none.  */

#define KEPT __attribute__ ((noipa))

static unsigned long hash;
KEPT void note (long value) { hash = hash * 1000003 + value; }

#define JOINS                                                                  \
  {                                                                            \
    if (a < 0) note (1);                                                       \
    out[0] = a ^ b;                                                            \
    if (b < 0) note (2);                                                       \
    out[1] = a | b;                                                            \
    if (c < 0) note (3);                                                       \
    out[2] = c;                                                                \
  }
/* The difference alone reads C and D.  */
#define WAYS                                                                   \
  {                                                                            \
    if (a < 0)                                                                 \
      {                                                                        \
        out[0] = a ^ b;                                                        \
        if (out[1] > 0) out[2] = c - d;                                        \
      }                                                                        \
    else if (b < 0)                                                            \
      out[1] = a | b;                                                          \
  }
#define ARGUMENTS volatile long *out, long a, long b, long c, long d

KEPT void joins (ARGUMENTS) JOINS
KEPT void ways (ARGUMENTS) WAYS

KEPT void copy_join (ARGUMENTS) /* committed */
JOINS

KEPT void change_copy (ARGUMENTS) /* block \d+, which stands for block \d+, runs another instruction */
JOINS

KEPT void shorten_copy (ARGUMENTS) /* runs another instruction */
JOINS

KEPT void exchange_copies (ARGUMENTS) /* runs another instruction */
JOINS

KEPT void mislead_copy (ARGUMENTS) /* runs another instruction */
JOINS

KEPT void dispatch (ARGUMENTS) /* committed */
WAYS

KEPT void exchange_ways (ARGUMENTS) /* runs another instruction */
WAYS

KEPT void leave_selector_unset (ARGUMENTS) /* has a dispatch that cannot be followed */
WAYS

KEPT void select_with_input (ARGUMENTS) /* reads a register of the dispatch */
WAYS

KEPT void select_with_later_input (ARGUMENTS) /* leaves a register of the dispatch live */
WAYS

static unsigned long
effects_of (void (*function) (ARGUMENTS))
{
  hash = 0;
  for (int signs = 0; signs < 16; signs++)
    {
      long out[3] = { 0, signs & 8, 0 };
      function (out, signs & 1 ? -35 : 35, signs & 2 ? -70 : 70, signs & 4 ? -9 : 9, 1000);
      for (int i = 0; i < 3; i++)
        note (out[i]);
    }
  return hash;
}

int
main (void)
{
  static void (*const edited[][5]) (ARGUMENTS) = {
    { copy_join, change_copy, shorten_copy, exchange_copies, mislead_copy },
    { dispatch, exchange_ways, leave_selector_unset, select_with_input, select_with_later_input }
  };
  for (int i = 0; i < 5; i++)
    if (effects_of (edited[0][i]) != effects_of (joins)
        || effects_of (edited[1][i]) != effects_of (ways))
      return 1;
  return 0;
}
