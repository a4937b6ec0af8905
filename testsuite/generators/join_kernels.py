"""Writes kernels with the copies that the joins pass removes, and with near misses of them.

Floats are only added and subtracted, so every level of optimization gives the same bits.
"""

import random

from hashed_kernels import Kernel

LEVELS = ["-O2", "-O2", "-O2 -g", "-O3", "-O2 -fPIC -funroll-loops", "-O2 -fno-tree-ter", "-Os"]
CPUS = {
    "s390x": ["-march=z13", "-march=z16"],
    "aarch64": ["-march=armv8-a", "-mcpu=cortex-a53", "-march=armv9-a"],
    "riscv64": ["-march=rv64gc", "-march=rv64gcv"],
    "x86_64": ["-march=x86-64", "-march=x86-64-v3"],
}
INTEGERS = ["uint8_t", "uint16_t", "uint32_t", "u64"]


def vector(name: str, element: str, size: int = 16) -> str:
    return f"typedef {element} {name} __attribute__ ((vector_size ({size})));"


def accumulators(dice: random.Random) -> str:
    size = dice.choice([8, 16, 16, 32])

    def update() -> str:
        kind, to = f"v{dice.randrange(4)}", dice.choice("aabc")
        left, right = dice.choice([to, to, "a", "b"]), dice.choice(["p[i]", "p[i]", "a", "c"])
        return f"{to} = (v3) (({kind}) {left} {dice.choice('++-^*')} ({kind}) {right});"

    def use() -> str:
        kind, name = f"v{dice.randrange(4)}", dice.choice("aabc")
        return dice.choice([f"p[{dice.randrange(40, 60)}] = (v3) (({kind}) {name} >> 1) + {name};",
                            f"w[{dice.randrange(9)}] += (({kind}) {name})[0];"])

    def statement() -> str:
        return dice.choice([update(), update(), update(), f"if (w[i] & 2) {update()}", use(),
                            f"if (w[i] % 7 == 0) {{ {use()} break; }}", "c = a;",
                            "if (w[i] % 5 == 0) report (i);", "a[0] = i;"])

    starts = [dice.choice(["{ 0 }", "{ 0 }", "{ 5 }", "p[33]"]) for _ in "abc"]
    loops = ["for (u64 i = 0; i < n; i++) { %s } %s %s" % (
        " ".join(statement() for _ in range(dice.randint(1, 3))), use(), use())
        for _ in range(dice.randint(1, 2))]
    return " ".join([*(vector(f"v{i}", element, size) for i, element in enumerate(INTEGERS)),
                     "v3 *p = (v3 *) rows[1], a = %s, b = %s, c = %s;" % tuple(starts),
                     *loops, "p[61] = a, p[62] = b;"])


def pairs(dice: random.Random) -> str:
    element = dice.choice(["u64", "u64", "double"])

    def scalar() -> str:
        one = f"{dice.choice('aab')}[{dice.randrange(2)}]"
        return dice.choice([one, one, f"{one} + i", f"{one} - b[1]", "0",
                            f"e[{dice.randrange(4)}]"])

    def statement() -> str:
        to = dice.choice("aab")
        pack = f"{to} = (two) {{ {scalar()}, {scalar()} }};"
        return dice.choice([
            pack, pack, pack, f"e[i & 3] = {scalar()};", f"{to}[{dice.randrange(2)}] = {scalar()};",
            "b = a;", "a += b;", "{ two t = a; a = b; b = t; }", f"*(two *) e = {to};",
            f"report (i); {to} = *(two *) e;", f"{to} = (two) {{ {to}[1], {to}[0] }};"])

    labels = range(dice.randint(2, 4))
    if dice.random() < 0.5:
        step = "if (i++ == n) goto done; goto *ops[w[i] %% %d];" % len(labels)
        body = ("static void *const ops[] = { %s }; u64 i = 0; %s %s done:" % (
            ", ".join(f"&&op{n}" for n in labels), step,
            " ".join(f"op{n}: {statement()} {step}" for n in labels)))
    else:
        body = "for (u64 i = 0; i < n; i++) { %s }" % " ".join(
            f"if (w[i] >> {n} & 1) {{ {statement()} }}" for n in labels)
    return (f"{vector('two', element)} {element} *e = (void *) rows[1]; "
            "for (int i = 0; i < 4; i++) e[i] = w[i] & 255; "
            f"two a = {{ n, e[1] }}, b = *(two *) e; {body} "
            "e[4] = a[0], e[6] = a[1], *(two *) (e + 8) = b;")


def exit_tests(dice: random.Random) -> str:
    """Some counters start just short of wrapping round."""
    kind, step = dice.choice([*INTEGERS, "u64", "u64"]), dice.choice([1, 1, -1, 3, -5, 4097])
    start = dice.choice(["0", "w[0]", "-3", f"({kind}) -1 / 2 - 2"])
    limit = dice.choice([f"i + n * {step}"] * 3 + [f"i + 6 * {step}"])
    body = " ".join(dice.sample(["w[i & 63] += i;", "if (w[i & 31] & 1) w[70] ^= i;",
                                 "w[71] += end;", "if (w[i & 7] % 5 == 0) report (i);",
                                 "if (w[i & 15] % 11 == 0) break;"], dice.randint(1, 2)))
    loop = dice.choice([f"do {{ {body} old = i; i += {step}; }} while (old != end);",
                        f"do {{ old = i; i += {step}; {body} }} while (end != old);",
                        f"for (;;) {{ {body} old = i; i += {step}; if (old == end) break; }}"])
    after = dice.choice(["", "", "w[72] += i;", "w[72] += old;", "w[72] += end;"])
    outer = dice.choice(["", "for (u64 j = 0; j < n; j++)"])
    return f"{outer} {{ {kind} i = {start}, old = 0, end = {limit}; {loop} {after} }}"


def readers(dice: random.Random) -> str:
    def statement() -> str:
        a, b, c = (dice.choice("abc") for _ in range(3))
        place = dice.choice(["x[i]", "y[i]", "x[i + 1]", a])
        return f"{place} = " + dice.choice([f"{a} + {b} * {c};", f"{b} >> 3;", f"{b} - {c};",
                                            f"{b} ^ y[i + 1];", f"{b};", f"~{b} & {c};"])

    element = dice.choice(INTEGERS[2:])
    return (dice.choice([vector("T", element), f"typedef {element} T;"])
            + " T *x = (T *) w, *y = x + (n & 1); for (u64 i = 0; i < n; i++) "
            + "{ T a = x[i], b = y[i + 2], c = x[i + 3]; %s }"
            % " ".join(statement() for _ in range(dice.randint(3, 7))))


def writers(dice: random.Random) -> str:
    def use() -> str:
        a, b = dice.choice("abc"), dice.choice("abc")
        return dice.choice([f"w[{a} & 63] = {b};", f"w[70] += {a} < {b};", f"report ({a});",
                            f"w[71] ^= {a} >> ({b} & 7);", f"if ({a} & 4) w[72]++;"])

    steps = " ".join(f"T next_{name} = {name} " + dice.choice(
        ["+ 8;", "- 1;", "^ i;", "<< (i & 3);", "+ a;", "* 3;"]) for name in "abc")
    uses = " ".join(use() for _ in range(dice.randint(2, 5)))
    return (f"typedef {dice.choice(INTEGERS)} T; T a = w[0], b = w[1], c = n; "
            f"for (u64 i = 0; i < n; i++) {{ {steps} {uses} "
            "a = next_a, b = next_b, c = next_c; } w[73] = a + b + c;")


def structs(dice: random.Random, name: str) -> Kernel:
    members = dice.choice([["float"], ["float"], ["float", "uint32_t"], ["double"], ["uint32_t"]])
    kinds = [dice.choice(members) for _ in range(dice.randint(2, 4))]
    is_array = len(set(kinds)) == 1 and dice.random() < 0.8
    fields = [f"m[{i}]" if is_array else f"m{i}" for i in range(len(kinds))]
    declared = (f"{kinds[0]} m[{len(kinds)}];" if is_array
                else " ".join(f"{kind} {field};" for kind, field in zip(kinds, fields)))

    def member() -> str:
        return f"{dice.choice('ab')}.{dice.choice(fields)}"

    body = " ".join(dice.choice([
        f"{member()} = {member()} + {member()};", f"{member()} += 1;", "b = a;",
        f"if (n & 1) {member()} = {member()};", f"w[0] += {member()};",
        " ".join(f"a.{field} += b.{field};" for field in fields)])
        for _ in range(dice.randint(1, 3)))
    tag = f"struct s{name}"
    values = ", ".join(f"n + {i}" for i in range(len(kinds)))
    return (f"{tag} {{ {declared} }} {name} ({tag} a, {tag} b, word *w, u64 n)\n"
            f"{{ {body} return a; }}\n",
            f"for (u64 n = 0; n < 2; n++) {{ {tag} a = {{ {values} }}, b = {{ 7, 9 }}; "
            f"a = {name} (a, b, rows[0], n); "
            + " ".join(f"report (a.{field});" for field in fields) + " }")


def kernel(dice: random.Random, number: int) -> Kernel:
    name, bodies = f"k{number}", [accumulators, pairs, exit_tests, readers, writers]
    kind = number % (len(bodies) + 1)
    if kind == len(bodies):
        return structs(dice, name)
    body = bodies[kind](dice).replace("; ", ";\n  ")
    return (f"void {name} (word *w, u64 n)\n{{\n  {body}\n}}\n",
            f"for (u64 n = 0; n < 20; n += n + 1) {name} (rows[0] + 2 * n, n);")


def kernels_and_flags(seed: int, target: str, count: int) -> tuple[list[Kernel], list[str]]:
    dice = random.Random(f"{seed} {target}")
    flags = f"{dice.choice(LEVELS)} {dice.choice(CPUS[target])} -fno-strict-aliasing -w"
    return [kernel(dice, number) for number in range(count)], flags.split()
