"""Writes a C program whose functions pack floats into integers, unpack them and shuffle them.

This is the code that the arms pass's "members" step rewrites. On AArch64 the floats also come from
the elements of tuples. The program prints a hash for each function, to compare with stock GCC's.
"""

import random
import re

PRELUDE = """typedef unsigned long long u64;
typedef float v2 __attribute__ ((vector_size (8)));
typedef struct { float x, y; } pair;
typedef struct { float x, y, z, w; } quad;
#define AS(type, ...) ({ __auto_type from_ = (__VA_ARGS__); type to_; \\
  __builtin_memcpy (&to_, &from_, sizeof to_); to_; })
#ifdef __aarch64__
#include <arm_neon.h>
#define TUPLE(m) float32x4x3_t t = vld3q_f32 (&m->x)
#define ELEMENT(member, lane) t.val[member][lane]
#define WIDE(member, lane) ((uint64x2_t) t.val[member])[lane]
#else
#define TUPLE(m)
#define ELEMENT(member, lane) (member + lane * 0.25f)
#define WIDE(member, lane) AS (u64, m[member + lane])
#endif

__attribute__ ((noipa)) pair flip (pair p) { return (pair) { p.y, p.x + 3 }; }

__attribute__ ((noipa, optimize ("O1"))) static void
show (pair (*function) (pair, quad, pair *, unsigned))
{
  u64 hash = 0;
  for (unsigned path = 0; path < 16; path++)
    {
      pair m[7];
      for (int i = 0; i < 6; i++)
        m[i] = (pair) { i + 10.5f, -i - 20.25f };
      m[6] = function ((pair) { 1.5f, -2.5f }, (quad) { 3, -4, 5, 6 }, m, path);
      for (int i = 0; i < 7; i++)
        hash = (hash ^ hash >> 29 ^ AS (u64, m[i])) * 0x100000001b3ULL;
    }
  __builtin_printf ("%llx\\n", hash);
}
"""

# For each kind of thing, the forms that need nothing more, and then the others.
GRAMMAR = {
    "float": (["a.x", "a.y", "b.x", "b.y", "q.x", "q.y", "q.z", "q.w", "0.0f",
               "ELEMENT (<3>, <4>)"],
              ["(<pair>).x", "(<pair>).y", "<float> + 1", "(<float>) * 0.5f", "(<vector>)[<2>]",
               "AS (float, (unsigned) (<bits>))", "AS (float, (unsigned) ((<bits>) >> 32))"]),
    "pair": (["a", "b", "a", "b", "m[<6>]"],
             ["(pair) { <float>, <float> }"] * 3
             + ["AS (pair, <bits>)", "AS (pair, <vector>)", "(<test> ? <pair> : <pair>)",
                "flip (<pair>)"]),
    "vector": (["AS (v2, a)", "AS (v2, b)"],
               ["(v2) { <float>, <float> }", "AS (v2, <bits>)", "<vector> + 2"]),
    "bits": (["n", "AS (u64, a)", "AS (u64, b)", "WIDE (<3>, <2>)"],
             ["AS (u64, <pair>)", "(<bits>) << 32", "(<bits>) >> 32", "(u64) (int) (<bits>)",
              "(u64) ((long long) (<bits>) >> 32)", "(<bits>) & 0xffffffff",
              "(<bits>) & ~0xffffffffULL", "(u64) AS (unsigned, <float>)",
              "(u64) (long long) AS (int, <float>)", "(<bits>) << 32 | (unsigned) (<bits>)",
              "((<bits>) & ~0xffffffffULL) | AS (unsigned, <float>)"]),
    "test": (["path >> <4> & 1"], []),
    "statement": (["a = <pair>;", "b = <pair>;", "a.x = <float>;", "a.y = <float>;",
                   "b.y = <float>;", "n = <bits>;", "m[<6>] = <pair>;", "m[<6>].y = <float>;",
                   "q = (quad) { <float>, q.x, <float>, q.z };"],
                  ["if (<test>) { <statement> }",
                   "if (<test>) { <statement> } else { <statement> }", "if (<test>) return <pair>;",
                   "for (int i = path & 3; i > 0; i--) { <statement> <statement> }"] * 2),
}


def expand(chance: random.Random, text: str, depth: int) -> str:
    def choose(found: re.Match[str]) -> str:
        if found[1].isdigit():
            return str(chance.randrange(int(found[1])))
        simple, compound = GRAMMAR[found[1]]
        forms = compound if compound and chance.random() < depth / 4 else simple
        return expand(chance, chance.choice(forms), depth - 1)

    return re.sub(r"<(\w+)>", choose, text)


def program(seed: int, count: int) -> str:
    chance = random.Random(seed)
    functions = [
        f"\npair\nf{number} (pair a, quad q, pair *m, unsigned path)\n{{\n"
        "  TUPLE (m);\n  pair b = { q.w, a.x };\n  u64 n = AS (u64, a);\n"
        + expand(chance, "  <statement>\n" * chance.randint(1, 4) + "  return <pair>;\n}\n", 3)
        for number in range(count)]
    calls = "".join(f"  show (f{number});\n" for number in range(count))
    return "".join([PRELUDE, *functions, f"\nint\nmain (void)\n{{\n{calls}}}\n"])
