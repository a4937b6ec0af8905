"""Writes a C program with one long function, which mixes many of the types and features of GNU C.

Each program has its own few features, so that those meet often. None has undefined behaviour:
arithmetic that can overflow is unsigned, a statement has one side effect, and floats stay small.
So it prints the same at every level of optimization.
"""

import random
import re
from dataclasses import dataclass, field
from pathlib import Path

from mixed_machines import MACHINES, Bank, Machine, choose_flags

PRELUDE = Path(__file__).with_suffix(".h")
INTEGERS = ["u8", "u16", "u32", "u64", "u128", "s8", "s16", "s32", "s64", "s128"]
VECTORS = ["VECTOR (u8)", "VECTOR (u16)", "VECTOR (u32)", "VECTOR (u64)"]


@dataclass(frozen=True)
class Feature:
    """In a form, <N> is a number below N, <TYPE> a variable's value, <=KIND> a variable to assign,
    and any other <NAME> what Function.NAME returns."""

    values: list[str] = field(default_factory=list)  # Integer expressions.
    quiet: list[str] = field(default_factory=list)  # Statements that change only variables.
    loud: list[str] = field(default_factory=list)  # Those that store or call.
    jumps: list[str] = field(default_factory=list)  # Those that end a block, and so must be rare.
    kind: str = ""  # Of the variables that it adds, which need FP or vector registers.
    types: list[str] = field(default_factory=list)


BASE = Feature(
    values=["<u64> + <u64>", "<u32> - <u32>", "<u64> * <u64>", "<u32> * <u32>", "<u64> >> <64>",
            "<u32> << <32>", "<u64> ^ <large>", "<u64> & ~<u64>", "<s32> >> <32>", "<u64> + <4000>",
            "AT (<word>, p + <240>)"],
    quiet=["<=integer> <update> <value>;"] * 3,
    loud=["s->words[<16>] <update> <value>;", "state.words[<16>] ^= <large>;"])
FEATURES = {
    "narrow": Feature(values=[
        "(u8) (<u8> + <u8>)", "(s16) (<s8> * <s16>)", "(u16) (<u16> << <15>)", "<s16> >> <15>",
        "(<u64> & ~255UL) | <u8>", "(<u32> & 0xffff00ff) | <u8> << 8", "<s8> < <s16>"]),
    "wide": Feature(values=[
        "(u128) <u64> * <u64>", "(s128) <s64> * <s64> >> 64", "<u128> + <u128>", "<u128> - <u64>",
        "<u128> * <u128> >> <128>", "<s128> >> <128>", "<u128> << <128>", "<u128> >> 64",
        "(u128) <u64> << 64 | <u64>"]),
    "division": Feature(values=[
        "<u64> / (<u32> | 1)", "<u32> % (<u32> | 1)", "<s64> / (<u16> + 1)", "<s32> % (<u8> + 1)",
        "<u64> / (3 + <99>)", "<s32> / (2 + <30>)"]),
    "swaps": Feature(values=[
        "__builtin_bswap16 (<u32>)", "__builtin_bswap16 (<u64> + <99>)",
        "__builtin_bswap32 (<u32>)", "__builtin_bswap64 (<u64>)",
        "__builtin_bswap16 (AT (u16, q + <240>))", "__builtin_bswap32 (AT (u32, p + <240>))"],
        loud=["AT (u16, q + <240>) = __builtin_bswap16 (<u16>);",
              "AT (u64, p + <240>) = __builtin_bswap64 (<u64>);"]),
    "rotates": Feature(values=[
        "ROTATE (<word>, <u64>, <64>)", "ROTATE (<word>, <u64>, <u32>)",
        "FUNNEL (u64, <u64>, <u64>, 1 + <63>)", "FUNNEL (u32, <u32>, <u32>, 1 + <31>)",
        "(u64) (((u128) <u64> << 64 | <u64>) >> <u8> % 64)"]),
    "bits": Feature(values=[
        "__builtin_clzl (<u64> | 1)", "__builtin_ctz (<u32> | 1u << 31)",
        "__builtin_popcountl (<u64>)", "<u64> & ~(1UL << <u8> % 64)", "<u64> >> <40> & 0xfff"]),
    "choices": Feature(values=[
        "<u64> < <u64>", "<u64> + (<u32> >= <u32>)", "<s32> < <s32> ? <u64> : <u64>",
        "({ s64 x = <s64>, y = <s64>; x < y ? x : y; })"]),
    "overflow": Feature(values=[
        f"({{ <integer> r; u64 carry = __builtin_{name}_overflow (<any>, <any>, &r); carry + r; }})"
        for name in ("add", "sub")] + [
        f"({{ {name} r; u64 carry = __builtin_mul_overflow (<{name}>, <{name}>, &r); carry + r; }})"
        for name in ("u32", "s32", "u64", "s64")] + [
        "({ u64 r, carry = __builtin_add_overflow (<u64>, <u64>, &r);"
        " carry += __builtin_add_overflow (r, <u64>, &r); r ^ (<u64> + carry); })"]),
    "fields": Feature(
        values=["(u64) s->fields[<2>].<field>", "(u64) s->tight[<16>].<tight>"],
        quiet=["{ union overlay u = { <u128> }; u.fields.<field> = <u32>; <=integer> ^= u.d[<2>];"
               " <=integer> ^= u.whole >> 9; }"],
        loud=["s->fields[<2>].<field> = <value>;", "state.fields[<2>].<field> ^= <u32>;",
              "s->tight[<16>].<tight> = <value>;"]),
    "unions": Feature(
        values=["s->overlays[<2>].<part>"],
        quiet=["{ union overlay u = { .d = { <u64>, <u64> } }; u.<part> = <u64>; <quiet>"
               " <=integer> ^= u.<part>; <=integer> ^= u.w[<u8> % 4]; }"],
        loud=["s->overlays[<2>].<part> <update> <value>;"]),
    "copies": Feature(loud=[
        "s->records[<4>] = state.records[<u8> % 4];", "s->tight[<16>] = s->tight[<u8> % 16];",
        "{ struct record r = s->records[<4>]; r.b[<3>] = <u32>; <some> state.records[<4>] = r; }",
        "s->fields[<2>] = s->overlays[<2>].fields;",
        "{ enum { at = <200> }; __builtin_memmove (q + at, p + at + <8>, 1 + <16>); }",
        "__builtin_memcpy (p + <100>, q + 140 + <60>, 1 + <40>);",
        "__builtin_memset (q + <200>, <2> * <256>, 1 + <40>);"]),
    "overlaps": Feature(
        values=["AT (<word>, q + <u8>)"],
        loud=["AT (<word>, q + <240>) <bitwise> <value>;", "AT (<word>, p + <u8>) = <value>;",
              "{ enum { at = <240> }; AT (<word>, p + at) = <u64>;"
              " <=integer> ^= AT (<word>, q + at); }"] + [
              "{ enum { at = <240> }; typedef <word> word; word early = AT (word, p + at);"
              " h += early; <pause> AT (word, q + at) <bitwise> early; }"] * 3),
    "fans": Feature(quiet=["<fan>"]),
    "threads": Feature(values=["local_words[<4>]"],
                       loud=["local_words[<u8> % 4] += <value>;", "local_words[<4>] ^= <u64>;"]),
    "atomics": Feature(loud=[
        "<=integer> ^= __atomic_fetch_add (&s->words[<16>], <u64>, __ATOMIC_RELAXED);",
        "<=integer> ^= *(volatile u8 *) (q + <240>);", "*(volatile u64 *) &notes += <u64>;"]),
    "calls": Feature(
        values=["stir (<u64>, <u32>)", "peek (<u64>)"],
        loud=["<=integer> ^= exchange (q + <240>, <u64>);",
              "{ struct pair r = turn ((struct pair) { <u64>, <u64> }); h += r.low ^ r.high; }"]),
    "arguments": Feature(loud=[
        f"<=integer> ^= many ({', '.join(['<any>'] * 11)});",
        "s->records[<4>] = alter (state.records[<4>], <u32>);",
        *(f"<=integer> ^= total ({count}, {'<u64>, ' * count}LAST (<s16>));" for count in (2, 9))]),
    "arrays": Feature(loud=[
        "{ u32 size = <u8> % 8 + 1; u64 array[size]; array[size - 1] = <u64>; array[0] = <u64>;"
        " <some> h += exchange ((u8 *) array, h); h ^= array[size - 1]; }",
        "{ u64 array[4] = { <u64>, <u64>, <u64> }; array[<u8> % 4] ^= h; <some>"
        " <=integer> ^= array[<u8> % 4]; }",
        "{ u64 *cell = __builtin_alloca (8 + <u8>); *cell = <u64>; <some>"
        " h ^= exchange ((u8 *) cell, 1); }"]),
    "asm": Feature(loud=[
        "<spoil>", "<spoil>", 'asm volatile ("" ::: "memory");',
        '{ u64 x = <u64>; asm ("" : "+r" (x) : "r" (<u32>) : "cc"); <=integer> ^= x; }',
        '{ register u64 x asm ("<register>") = <u64>; asm volatile ("" : "+r" (x)); h += x; }']),
    "branches": Feature(jumps=[
        "if (<u8> & 4) { <some> } else { <some> }",
        "for (int i = <u8> % 3; i >= 0; i--) { <pause> <some> }"]),
    "gotos": Feature(jumps=[
        "{ __label__ a, b, c; static void *const places[] = { &&a, &&b, &&c };"
        " goto *places[<u8> % 3]; a: <some> b: <some> c:; }",
        "{ __label__ out; __attribute__ ((noipa)) void bail (u64 x) { notes += m; if (x & 2)"
        " goto out; } bail (<u64>); <some> out:; }"]),
    "setjmp": Feature(jumps=[
        "{ void *back[5]; if (__builtin_setjmp (back)) { <some> } else leave (back, <u64>); }",
        "leave (way_out, <u8> % 4 == 0);"]),
    "exceptions": Feature(jumps=["may_throw (<u64>);"]),
    # Each result is a mean of small values, so it is small too.
    "reals": Feature(kind="real", types=["float", "double", "double", "long double"], values=[
        "(s64) (<=real> * 0x1p40)", "<=real> < <=real>"], quiet=[
        "<=real> = (<=real> + <=real>) * 0.5f;", "<=real> = <=real> * 0.625f - <s8>;",
        "<=real> = <=real> * <=real> / 1024;", "<=real> = <=real> / (<u8> + 1);",
        "<=real> = -__builtin_fabs (<=real>) + 0x1p-9 * <s16> / (1 + __builtin_fabs (<=real>));",
        "<=real> = __builtin_fma (<=real>, 0.3, <s8>);"]),
    # The products are exact, so it does not matter that libgcc fuses them.
    "complex": Feature(
        kind="complex", types=["_Complex float", "_Complex double", "_Complex long double"],
        values=["(s64) (__imag__ <=complex> * 0x1p30)"], quiet=[
            "<=complex> = (<=complex> - ~<=complex>) * 0.5f;", "__real__ <=complex> = <s8>;",
            "<=complex> = <=complex> * __builtin_complex (0.5f, <u8> % 3 * 0.25f);"]),
    "vectors": Feature(kind="vector", types=VECTORS, values=["<=vector>[<2>]"], quiet=[
        *(f"{{ typedef <vector> v; __auto_type to = &<=vector>; *to ^= (typeof (*to)) ({form}); }}"
          for form in ("(v) <=vector> + (v) <=vector>", "(v) <=vector> * (v) <=vector>",
                       "(v) <=vector> >> <8>", "(v) <=vector> < (v) <=vector>",
                       "(v) <=vector> - <u8>", "AT (v, p + <240>)", "(v) <u128>",
                       "__builtin_shufflevector ((VECTOR (u32)) <=vector>,"
                       " (VECTOR (u32)) <=vector>, <8>, <8>, <8>, <8>)")),
        "<=vector>[<2>] = <u64>;"],
        loud=["AT (VECTOR (u8), q + <240>) <bitwise> (VECTOR (u8)) <=vector>;"]),
}
CHOICES = {
    "integer": INTEGERS, "word": ["u8", "u16", "u32", "u32", "u64", "u64"], "vector": VECTORS,
    "any": [f"<{name}>" for name in INTEGERS[:4] + INTEGERS[5:9]],
    "update": ["^= (u128)", "+= (u128)", "-= (u128)", "^= (u128)", "= h + (u128)"],
    "bitwise": ["^=", "^=", "&=", "|="], "field": list("abcdefgh"), "tight": list("abcde"),
    "part": ["whole", "d[<2>]", "w[<4>]", "h[<8>]", "b[<16>]"],
}
# For each kind of variable, its first value and what it adds to the result.
LIVES = {
    "integer": ("AT ({type}, p + <240>)", "(u64) {name} + (u64) ((u128) {name} >> 64)"),
    "real": ("(s8) p[<240>] / 3.0f", "(s64) ({name} * 0x1p40)"),
    "complex": ("(s8) p[<240>] + (s8) p[<240>] * 1.0if",
                "(s64) ((__real__ {name} + 3 * __imag__ {name}) * 0x1p30)"),
    "vector": ("AT ({type}, p + <240>)",
               "((VECTOR (u64)) {name})[0] + 3 * ((VECTOR (u64)) {name})[1]"),
}
DEEPEST = 2


class Function:
    def __init__(self, dice: random.Random, machine: Machine, features: list[Feature]) -> None:
        self.dice, self.machine, self.features = dice, machine, [BASE, *features]
        self.types: dict[str, str] = {}
        self.variables: dict[str, list[str]] = {}
        self.declare("integer", dice.sample(INTEGERS, 3) + ["u32", "u64", "u64"] * 2,
                     dice.randint(8, len(machine.integers.registers) + 6))
        for feature in features:
            if feature.kind:
                self.declare(feature.kind, dice.sample(feature.types, 2),
                             dice.randint(2, 4 if feature.kind == "complex" else 12))
        self.inputs = ["h", "k", "l", "m", "n", "o"]
        self.operands: list[str] = []  # If there are any, values are made of these alone.
        self.depth = 0
        self.statements_left = dice.randint(machine.most_statements // 3, machine.most_statements)

    def declare(self, kind: str, types: list[str], count: int) -> None:
        self.variables[kind] = [f"{kind[0]}{number}" for number in range(count)]
        self.types |= {name: self.dice.choice(types) for name in self.variables[kind]}

    def expand(self, form: str) -> str:
        def fill(hole: re.Match[str]) -> str:
            name = hole[1]
            if name.isdigit():
                return str(self.dice.randrange(int(name)))
            if name.startswith("="):
                return self.dice.choice(self.variables[name[1:]])
            if name in INTEGERS:
                pool = self.operands or self.variables["integer"] + self.inputs
                return f"({name}) {self.dice.choice(pool)}"
            if name in CHOICES:
                return self.expand(self.dice.choice(CHOICES[name]))
            return str(getattr(self, name)())

        return re.sub(r"<(=?\w+)>", fill, form)

    def pick(self, *groups: str) -> str:
        """Each feature is as likely as any other, however many forms it has."""
        lists = [[form for group in groups for form in getattr(feature, group)]
                 for feature in self.features]
        return str(self.dice.choice(self.dice.choice([forms for forms in lists if forms])))

    def statement(self, *groups: str) -> str:
        self.statements_left -= 1
        self.depth += 1
        is_plain = self.depth > DEEPEST or self.statements_left < 0 or self.dice.random() < 0.4
        text = self.expand(BASE.quiet[0] if is_plain else self.pick(*groups))
        self.depth -= 1
        return f"\n  {text}"

    def value(self) -> str:
        return f"({self.expand(self.pick('values'))})"

    def large(self) -> str:
        return f"{self.dice.getrandbits(64):#x}UL"

    def register(self) -> str:
        return self.dice.choice(self.machine.integers.registers)

    def quiet(self) -> str:
        return self.statement("quiet")

    def some(self) -> str:
        return "".join(self.statement("quiet", "loud") for _ in range(self.dice.randint(1, 3)))

    def pause(self) -> str:
        """Memory keeps its contents here, so a value may be loaded again after it."""
        return "".join(self.quiet() for _ in range(self.dice.randint(4, 12)))

    def fan(self) -> str:
        """Many cheap values of two operands, each used twice: it pays to compute them again."""
        form, count = self.pick("values"), self.dice.randint(6, 20)
        self.statements_left -= count
        start = self.expand("{ u64 a = <u64>, b = <u64>;")
        self.operands = ["a", "b"]
        values = [f"__auto_type t{n} = {self.expand(form)};" for n in range(count)]
        self.operands = []
        uses = [f"h = (h {operator} t{n}) * {factor};"
                for operator, factor in (("^", 31), ("+", 33)) for n in range(count)]
        return "\n    ".join([start, *values, *uses, "h += a ^ b; }"])

    def spoil(self) -> str:
        banks = [self.machine.integers, *[self.machine.floats] * (len(self.variables) > 1)]
        bank = self.dice.choice(banks)
        return spoiling(bank, self.dice.sample(bank.registers, self.dice.randint(1, 5)))

    def ending(self) -> str:
        spare = spoiling(self.machine.integers, self.machine.spare_at_end)
        return self.expand(self.dice.choice([
            *["return h;"] * 7, "return stir (h, k);",
            "notes += h; __builtin_longjmp (way_out, 1);",
            f"s->words[<16>] ^= <large>; h += exchange (q, h); {spare} return h + <u64>;"]))

    def text(self) -> str:
        starts, ends = [], []
        for kind, names in self.variables.items():
            for name in names:
                start, end = (form.format(name=name, type=self.types[name]) for form in LIVES[kind])
                noted = " NOTED" * (self.types[name] == "u64")
                starts.append(f"\n  {self.types[name]} {name}{noted} = {self.expand(start)};")
                ends.append(f"\n  h = h * 3 + ({end});")
        self.dice.shuffle(ends)
        body = []
        while self.statements_left > 0:
            body.append(self.statement("quiet", "loud"))
        if any(feature.jumps for feature in self.features):
            # Near the ends, so that a long block remains between them.
            for place in self.dice.choices([0, 2, -2, len(body)], k=self.dice.randint(1, 2)):
                body.insert(place, f"\n  {self.expand(self.pick('jumps'))}")
        return ("\n__attribute__ ((noipa)) u64\n"
                "kernel (u8 *p, u8 *q, struct state *s, u64 h, u32 k, u16 l, u64 m, s8 n, u128 o)\n"
                f"{{{''.join(starts + body + ends)}\n  {self.ending()}\n}}\n")


def spoiling(bank: Bank, registers: list[str]) -> str:
    code = "\\n\\t".join(map(bank.spoil.format, registers))
    clobbers = ", ".join(f'"{register}"' for register in registers)
    return f'asm volatile ("{code}" ::: {clobbers}, "memory");'


def program(seed: int, target: str) -> tuple[str, list[str]]:
    """Returns the program's text, and the flags to compile it with."""
    dice, machine = random.Random(f"{target} {seed}"), MACHINES[target]
    like_linux = dice.random() < 0.25
    flags = choose_flags(dice, machine, like_linux)
    names = dice.sample([name for name, feature in FEATURES.items()
                         if not (like_linux and feature.kind)], dice.randint(3, 8))
    # With a packed stack, stock GCC's code crashes after a longjmp to a function like ours.
    names = [name for name in names if not (name == "setjmp" and "-mpacked-stack" in flags)]
    function = Function(dice, machine, [FEATURES[name] for name in names])
    return ("".join([f"/* {', '.join(names)} */\n", "#define FLOATS\n" * (not like_linux),
                     PRELUDE.read_text(), function.text()]),
            flags + ["-fexceptions"] * ("exceptions" in names))
