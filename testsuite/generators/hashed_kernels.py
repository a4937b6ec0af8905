"""Writes the rest of a program around kernels, so that it prints a hash of what each of them did.

A kernel that crashes gets a line too, so that a fault of stock GCC in one hides no other.
"""

from collections.abc import Mapping

# The text of a function, and the statements that call it. The function of kernel N is kN.
Kernel = tuple[str, str]
ROWS, ROW_BYTES, NODES = 8, 4096, 64

PRELUDE = f"""#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
typedef uint64_t u64;
typedef u64 __attribute__ ((may_alias)) word;
struct node {{ struct node *link; u64 key; }} nodes[{NODES}];
word rows[{ROWS}][{ROW_BYTES // 8}] __attribute__ ((aligned (64)));
u64 seen;
__attribute__ ((noipa)) void report (u64 x) {{ seen = (seen ^ seen >> 29 ^ x) * 0x100000001b3; }}
"""
DRIVER = f"""
static sigjmp_buf escape;
static void crashed (int number) {{ siglongjmp (escape, number); }}

__attribute__ ((noipa, optimize ("O1"))) static void
show (const char *name, void (*call) (void))
{{
  u64 state = seen = 1;
  for (int row = 0; row < {ROWS}; row++)
    for (int i = 0; i < {ROW_BYTES // 8}; i++)
      state = state * 6364136223846793005 + 1, rows[row][i] = state ^ state >> 33;
  for (int i = 0; i < {NODES}; i++)
    nodes[i] = (struct node) {{ nodes + i * 5 % {NODES}, rows[0][i] }};
  if (sigsetjmp (escape, 1))
    {{
      __builtin_printf ("%s crashed\\n", name);
      return;
    }}
  call ();
  for (int row = 0; row < {ROWS}; row++)
    for (int i = 0; i < {ROW_BYTES // 8}; i++)
      seen = (seen ^ seen >> 29 ^ rows[row][i]) * 0x100000001b3;
  for (int i = 0; i < {NODES}; i++)
    report (nodes[i].link - nodes), report (nodes[i].key);
  __builtin_printf ("%s %lx\\n", name, seen);
}}
"""


def program(kernels: Mapping[int, Kernel]) -> str:
    return "".join([
        PRELUDE,
        *(f"\n__attribute__ ((noipa)) {text}static void call{number} (void) {{ {calls} }}\n"
          for number, (text, calls) in kernels.items()),
        DRIVER, "\nint\nmain (void)\n{\n",
        *(f"  signal ({name}, crashed);\n" for name in ("SIGSEGV", "SIGBUS", "SIGILL")),
        *(f'  show ("k{number}", call{number});\n' for number in kernels), "}\n"])
