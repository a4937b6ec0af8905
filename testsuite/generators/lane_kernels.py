"""Writes random kernels that pass vectors through tuples and branches.

A kernel is written in the operations of scalar.h. The header of an instruction set defines the
same names with intrinsics, so one text gives both the code under test and its reference.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

PATH_BITS = 5  # The driver runs each kernel with every value of so many bits.
INPUT_VECTORS = 32
OUTPUT_VECTORS = 96


@dataclass(frozen=True)
class Isa:
    sizes: tuple[int, ...]  # Of its tuples.
    loads: tuple[str, ...]
    stores: tuple[str, ...]
    users: tuple[str, ...] = ()  # Other operations on whole tuples.
    has_elements: bool = False  # Can it read one element as an integer?
    has_halves: bool = False  # Can it take half a vector for an integer or a smaller vector?
    has_constants: bool = False
    tile_sizes: range = range(18, 30)  # Numbers of accumulators that nearly fill its registers.


ISAS = {
    "neon": Isa((2, 3, 4), ("LOAD_FIELDS", "LOAD_ROW"), ("STORE_FIELDS", "STORE_ROW"),
                ("LOOK_UP", "LOAD_FIRST"), has_elements=True, has_halves=True, has_constants=True),
    "sve": Isa((2, 3, 4), ("LOAD_FIELDS",), ("STORE_FIELDS",), has_constants=True),
    "sme2": Isa((2, 4, 4), ("LOAD_ROW",) * 7 + ("LOAD_FIELDS",),
                ("STORE_ROW",) * 3 + ("STORE_FIELDS",),
                ("ZA_ADD", "ZA_ADD", "ZA_SET_SUM", "ZA_SET_SUM", "ADD_EACH")),
    "rvv": Isa((2, 3, 4), ("LOAD_FIELDS",), ("STORE_FIELDS",), tile_sizes=range(9, 28)),
    "groups": Isa((2, 4), ("LOAD_ROW",), ("STORE_ROW",), ("DOUBLE",), tile_sizes=range(9, 28)),
}


class Kernel:
    """BRANCHY kernels stress if/else arms; the others stress transposes and reuse."""

    def __init__(self, seed: str, isa: Isa, branchy: bool) -> None:
        self.random = random.Random(seed)
        self.isa, self.branchy = isa, branchy
        self.lines: list[str] = []
        self.vectors: list[str] = []
        self.tuples: list[tuple[str, int]] = []
        self.recipes: list[tuple[str, int]] = []  # Expressions that form a tuple, for reuse.
        self.names = self.bits = self.stored = self.depth = 0

    def name(self) -> str:
        self.names += 1
        return f"x{self.names}"

    def source(self) -> str:
        return f"in, {self.random.randrange(INPUT_VECTORS - 4)}"

    def target(self, size: int) -> str:
        self.stored += size
        return f"out, {(self.stored - size) % (OUTPUT_VECTORS - 4)}"

    def choice_bits(self, count: int) -> str:
        self.bits += count
        return f"(path >> {(self.bits - count) % (PATH_BITS - count + 1)} & {2 ** count - 1})"

    def recent_tuple(self) -> tuple[str, int]:
        return self.random.choice(self.tuples[-4:])

    def copied(self) -> str:
        if self.vectors and self.random.random() < 0.4:
            return self.random.choice(self.vectors[-6:])
        name, size = self.recent_tuple()
        return f"GET({size}, {name}, {self.random.randrange(size)})"

    def computed(self, start: str = "") -> str:
        def operand() -> str:
            return self.random.choice([self.copied(), self.copied(), f"LOAD({self.source()})",
                                       f"SPLAT({self.random.randrange(400)})"])

        operation = self.random.choice(["ADD", "SUB", "MUL", "MLA", "XOR", "SUB_FIRST",
                                        "MUL_LANE", "BARRIER", "OVERWRITE"])
        count = {"MLA": 3, "BARRIER": 1}.get(operation, 2)
        operands = [start or self.copied()] + [operand() for _ in range(count - 1)]
        self.random.shuffle(operands)
        return f"{operation}({', '.join(operands)})"

    def formed(self, size: int = 0) -> tuple[str, int]:
        known = [each for each in self.recipes + self.tuples[-3:] if size in (0, each[1])]
        if known and self.random.random() < 0.4:
            return self.random.choice(known)
        size = size or self.random.choice(self.isa.sizes)
        members = [self.computed() if self.random.random() < 0.25 else self.copied()
                   for _ in range(size)]
        self.recipes.append((f"CREATE{size}({', '.join(members)})", size))
        return self.recipes[-1]

    def declare_vector(self, value: str = "") -> str:
        name = self.name()
        self.lines.append(f"VECTOR {name} = {value or self.computed()};")
        self.vectors.append(name)
        return name

    def declare_tuple(self, value: str, size: int) -> str:
        name = self.name()
        self.lines.append(f"TUPLE({size}) {name} = {value};")
        self.tuples.append((name, size))
        return name

    def load(self, size: int = 0) -> str:
        size = size or self.random.choice(self.isa.sizes)
        return self.declare_tuple(
            f"{self.random.choice(self.isa.loads)}({size}, {self.source()})", size)

    def use(self, value: str = "", size: int = 0) -> None:
        if not value:
            value, size = self.formed()
        user = self.random.choice(self.isa.users * 2 + self.isa.stores)
        slice_number = self.random.randrange(4)
        if user == "LOOK_UP":
            self.declare_vector(f"LOOK_UP({size}, {value}, {self.copied()})")
        elif user == "LOAD_FIRST":
            self.declare_tuple(f"LOAD_FIRST({size}, {value}, {self.source()})", size)
        elif user == "DOUBLE":
            self.declare_tuple(f"DOUBLE({size}, {value})", size)
        elif user == "ADD_EACH":
            self.declare_tuple(f"ADD_EACH({size}, {value}, {self.copied()})", size)
        elif user == "ZA_ADD":
            self.lines.append(f"ZA_ADD({size}, {slice_number}, {value});")
        elif user == "ZA_SET_SUM":
            self.lines.append(f"ZA_SET_SUM({size}, {slice_number}, {value}, {self.copied()});")
        else:
            self.lines.append(f"{user}({size}, {self.target(size)}, {value});")

    def transpose(self) -> None:
        width, height = self.random.choice(self.isa.sizes), self.random.choice(self.isa.sizes)
        rows = [self.load(width) for _ in range(height)]
        self.random.shuffle(rows)
        columns = []
        for column in self.random.sample(range(width), width):
            members = [f"GET({width}, {row}, {column})" for row in rows]
            if self.random.random() < 0.25:
                members[self.random.randrange(height)] = self.copied()
            if self.random.random() < 0.1:
                self.random.shuffle(members)
            columns.append(f"CREATE{height}({', '.join(members)})")
        if self.random.random() < 0.4:
            columns = [self.declare_tuple(column, height) for column in columns]
        self.recipes += [(column, height) for column in columns]
        for value in columns:
            self.use(value, height)

    def assign(self) -> None:
        name, size = self.recent_tuple()
        kind = self.random.randrange(4)
        if kind == 0 and self.vectors:
            value = self.copied() if self.random.random() < 0.5 else self.computed()
            self.lines.append(f"{self.random.choice(self.vectors)} = {value};")
        elif kind == 1:
            self.lines.append(f"{name} = {self.formed(size)[0]};")
        elif kind == 2:
            lanes = self.random.sample(range(size), size)
            members = ", ".join(f"GET({size}, {name}, {lane})" for lane in lanes)
            self.lines.append(f"{name} = CREATE{size}({members});")
        else:
            lane = self.random.randrange(size)
            value = self.computed(f"GET({size}, {name}, {lane})")
            self.lines.append(f"{name} = SET({size}, {name}, {lane}, {value});")

    def block(self, head: str, body: Callable[[], object], tail: str = "}") -> None:
        known = len(self.vectors), len(self.tuples), len(self.recipes)
        self.lines.append(head + " {")
        self.depth += 1
        body()
        self.depth -= 1
        self.lines.append(tail)
        del self.vectors[known[0]:], self.tuples[known[1]:], self.recipes[known[2]:]

    def some(self) -> None:
        for _ in range(self.random.randint(1, 2)):
            self.statement()

    def branch(self, arms: list[Callable[[], object]]) -> None:
        if len(arms) > 2 and self.random.random() < 0.6:
            self.lines.append(f"switch {self.choice_bits(2)} {{")
            for number, arm in enumerate(arms):
                self.block(f"case {number}:", arm, self.random.choice(["} break;"] * 3 + ["}"]))
            self.lines.append("}")
            return
        hint = self.random.choice(["", "", "", "UNLIKELY"])
        self.block(f"if ({hint}{self.choice_bits(1)})", arms[0])
        if len(arms) > 1:
            self.block("else", arms[1] if len(arms) == 2 else lambda: self.branch(arms[1:]))

    def diamond(self) -> None:
        """One arm only copies the members of a tuple, and the others compute from them."""
        name, size = self.recent_tuple()
        members = [f"GET({size}, {name}, {lane})" for lane in range(size)]
        results = [self.declare_vector(member) for member in members]

        def copy() -> None:
            order = self.random.sample(members, size) if self.random.random() < 0.2 else members
            self.lines += [f"{result} = {member};" for result, member in zip(results, order)]

        def compute() -> None:
            for result, member in zip(results, members):
                if self.random.random() < 0.7:
                    self.lines.append(f"{result} = {self.computed(member)};")
                if self.random.random() < 0.15:
                    self.statement()

        arms: list[Callable[[], object]] = [copy, *[compute] * self.random.choice([1, 1, 1, 2, 3])]
        self.random.shuffle(arms)
        self.branch(arms)
        joined = f"CREATE{size}({', '.join(results)})"
        if self.random.random() < 0.3:
            self.lines.append(f"{name} = {joined};")
        self.use(joined, size)

    def read_element(self, vector: str = "") -> None:
        element = f"ELEMENT({vector or self.copied()}, {self.random.randrange(4)})"
        if self.random.random() < 0.6:
            self.lines.append(f"*AT({self.target(1)}) = {element};")
        else:
            self.declare_vector(f"ADD({self.copied()}, SPLAT({element}))")

    def use_halves(self) -> None:
        """Instructions that want a vector in an integer register, or that change its size."""
        def half() -> str:
            return f"{self.random.choice(['LOW_HALF', 'HIGH_HALF'])}({self.copied()})"

        kind = self.random.randrange(4)
        if kind == 0 and self.depth < 2:
            self.block(f"if ({half()} >> {self.random.randrange(64)} & 1)", self.some)
        elif kind == 1:
            self.declare_vector(f"WITH_LOW_HALF({self.copied()}, {half()} * {half()})")
        elif kind == 2:
            self.declare_vector(f"NARROW({self.computed()}, {self.copied()})")
        else:
            self.lines.append(f"*AT({self.target(1)}) = ({half()} + path) * {half()} >> 20;")

    def loop(self, body: Callable[[], object]) -> None:
        self.block(f"for (int n = {self.choice_bits(2)}; n > 0; n--)", body)

    def use_tables(self) -> None:
        """Tuples with constant members, some of which recur."""
        for _ in range(self.random.randint(1, 4)):
            size = self.random.choice(self.isa.sizes)
            first = self.random.randrange(6)
            members = [f"CONSTANT({first + lane})" if self.random.random() < 0.85 else self.copied()
                       for lane in range(size)]
            self.recipes.append((f"CREATE{size}({', '.join(members)})", size))
            self.use(*self.recipes[-1])
        if self.random.random() < 0.5:
            self.statement()

    def tile(self) -> None:
        """Chains of multiply-adds that take nearly all registers."""
        sums = [self.declare_vector(self.random.choice([f"LOAD({self.source()})", "SPLAT(0)"]))
                for _ in range(self.random.choice(self.isa.tile_sizes))]

        def turn() -> None:
            for _ in range(self.random.randint(1, 2)):
                factor = self.declare_vector(f"LOAD(in, n + {self.random.randrange(20)})")
                for start in range(0, len(sums), 4):
                    other = self.declare_vector(f"LOAD(in, n + {self.random.randrange(20)})")
                    self.lines += [f"{name} = MLA({name}, {factor}, {other});"
                                   for name in sums[start:start + 4]]
                    factor = self.random.choice([factor, other])
            if self.isa.has_halves and self.random.random() < 0.5:
                self.use_halves()

        self.loop(turn)
        self.lines += [f"STORE({self.target(1)}, {name});" for name in sums]

    def scale_by_sum(self) -> None:
        vector = self.random.choice([self.copied(), f"LOAD({self.source()})"])
        self.lines.append(f"STORE({self.target(1)}, SCALE_BY_SUM({vector}));")

    def call(self) -> None:
        self.lines.append(self.random.choice(["CALL();", "CALL_NEARBY();"]))

    def across_calls(self) -> None:
        """A tuple stays live while other things need vector registers, or overwrite them."""
        if self.random.random() < 0.5:
            self.scale_by_sum()
        name = self.load()
        size = self.tuples[-1][1]
        members = [f"GET({size}, {name}, {lane})" for lane in range(size)]
        steps: list[Callable[[], object]] = [
            lambda: self.read_element(self.random.choice(members)), self.call,
            lambda: self.branch([self.assign]), self.call]
        for step in steps:
            if self.random.random() < 0.8:
                step()
        self.use(f"CREATE{size}({', '.join(self.random.sample(members, size))})", size)

    def statement(self) -> None:
        weights: list[tuple[float, Callable[[], object]]] = [
            (2, self.load), (2, self.declare_vector), (5, self.use), (3, self.assign),
            (1, lambda: self.lines.append(f"STORE({self.target(1)}, {self.copied()});")),
            (0.1, lambda: self.lines.append("CALL();")),
            (0.3 if self.branchy else 3, self.transpose)]
        if self.isa.has_elements:
            weights += [(1.5, self.read_element), (0.7, self.scale_by_sum), (0.7, self.call)]
        if self.isa.has_halves:
            weights.append((2, self.use_halves))
        if self.isa.has_constants and self.depth < 2:
            weights.append((1.5, lambda: self.loop(self.use_tables)))
        if self.depth == 0 and not self.branchy:
            weights.append((1, self.tile))
        if self.depth < 2:
            weights += [
                (6 if self.branchy else 0.3, self.diamond),
                (1.5, lambda: self.branch([self.some] * self.random.randint(1, 4))),
                (1.5, lambda: self.loop(self.some))]
        self.random.choices([action for _, action in weights], [w for w, _ in weights])[0]()

    def text(self, name: str) -> str:
        self.load()
        if self.isa.has_elements and self.random.random() < 0.3:
            self.across_calls()
        elif self.branchy and self.random.random() < 0.4:
            self.block(f"for (int n = 1 + {self.choice_bits(1)}; n > 0; n--)", self.diamond)
        else:
            (self.diamond if self.branchy else self.transpose)()
        for _ in range(self.random.randrange(4)):
            self.statement()
        for vector in self.vectors[-2:]:
            self.lines.append(f"STORE({self.target(1)}, {vector});")
        value, size = self.tuples[-1]
        if self.random.random() < 0.5:
            self.lines.append(f"{self.isa.stores[-1]}({size}, {self.target(size)}, {value});")
        return "\n".join([f"KERNEL({name})", "{", "BEGIN;", *self.lines, "}", ""])


def write_file(isa: str, branchy: bool, seeds: Sequence[int]) -> str:
    kernels = [Kernel(f"{isa} {branchy} {seed}", ISAS[isa], branchy).text(f"k{seed}")
               for seed in seeds]
    table = "".join(f"ENTRY(k{seed})\n" for seed in seeds)
    return "\n".join([*kernels, f"TABLE = {{\n{table}{{ 0, 0 }} }};\n"])
