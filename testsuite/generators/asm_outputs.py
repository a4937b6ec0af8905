"""Writes asm statements with several outputs, in registers and in memory, under register pressure.

An asm reads all its register inputs first. It then writes register outputs, most of them without
"&", before it uses the addresses of its memory outputs: IRA keeps those apart. At -O0 the program
does the same in C.
"""

import functools
import random
from collections.abc import Callable
from dataclasses import dataclass

import crowded
from hashed_kernels import Kernel


@dataclass(frozen=True)
class Syntax:
    """In each instruction {0} is the destination."""

    move: str
    add: str
    load: str
    store: str
    memory: list[str]  # Constraints.


SYNTAX = {
    "s390x": Syntax("lgr {0},{1}", "agr {0},{1}", "lg {0},{1}", "stg {1},{0}", ["m", "Q", "T"]),
    "aarch64": Syntax("mov {0}, {1}", "add {0}, {0}, {1}", "ldr {0}, {1}", "str {1}, {0}",
                      ["m", "Q"]),
    "riscv64": Syntax("mv {0},{1}", "add {0},{0},{1}", "ld {0},{1}", "sd {1},{0}", ["m", "A"]),
    "x86_64": Syntax("movq {1}, {0}", "addq {1}, {0}", "movq {1}, {0}", "movq {1}, {0}", ["m"]),
}


def statement(syntax: Syntax, dice: random.Random, value: Callable[[], str]) -> str:
    instructions: list[str] = []
    in_c: list[str] = []

    def emit(form: str, target: str, source: str) -> None:
        def named(operand: str) -> str:
            return f"*{operand}" if operand.startswith("m") else operand

        instructions.append(form.format(f"%[{target}]", f"%[{source}]"))
        in_c.append(f"{named(target)} {'+=' if form == syntax.add else '='} {named(source)};")

    registers = [f"r{number}" for number in range(dice.randint(1, 3))]
    # The two cannot be the same word.
    places = dice.sample([f"w + ({value()} & 63)", f"&p[{value()} & 7].link->key",
                          f"w + {dice.randrange(64, 200)}"],
                         dice.choice([1, 1, 2] if len(registers) == 1 else [0, 1, 1, 1, 2]))
    memory = {f"m{number}": dice.choice("+=") for number in range(len(places))}
    is_tied = dice.random() < 0.3
    has_input = dice.random() < 0.5 or not is_tied and memory.get("m0") != "+"
    if has_input:
        emit(syntax.add if is_tied else syntax.move, "r0", "x")
    elif not is_tied:
        emit(syntax.load, "r0", "m0")
    for previous, register in zip(registers, registers[1:]):
        if memory.get("m0") == "+" and dice.random() < 0.5:
            emit(syntax.load, register, "m0")
        else:
            emit(syntax.move, register, previous)
        emit(syntax.add, register, previous)
    for place in memory:
        emit(syntax.add, registers[-1], "r0")
        emit(syntax.store, place, registers[-1])
    outputs = [f'[{name}] "{"+" if is_tied and name == "r0" else dice.choice(["=", "=", "=&"])}r" '
               f"({name})" for name in registers]
    outputs += [f'[{name}] "{use}{dice.choice(syntax.memory)}" (*{name})'
                for name, use in memory.items()]
    dice.shuffle(outputs)
    variables = [f"x = {value()}", f"r0 = {value()}", *registers[1:],
                 *(f"*{name} = {place}" for name, place in zip(memory, places))]
    template, inputs = "\\n\\t".join(instructions), '[x] "r" (x)' * has_input
    uses = [f"{value()} ^= {name};" for name in registers if dice.random() < 0.8]
    return "\n".join([
        f"{{ u64 {', '.join(variables)};", "#ifdef __OPTIMIZE__",
        f'asm {dice.choice(["", "volatile "])}("{template}" : {", ".join(outputs)} : {inputs} '
        ': "cc");', "#else", " ".join(in_c), "#endif", f"{' '.join(uses)} }}"])


def kernels_and_flags(seed: int, target: str, count: int) -> tuple[list[Kernel], list[str]]:
    dice = random.Random(f"{seed} {target}")
    flags = [*dice.choice(crowded.LEVELS).split(), "-fno-strict-aliasing"]
    return crowded.kernels(dice, target, count, functools.partial(statement, SYNTAX[target])), flags
