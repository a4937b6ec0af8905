"""Finds GCC's spills of integers to FP or vector registers, and the reverse. clang makes none.

The same instructions move lanes and cast bits. What tells a spill is that nothing computes with
the value while it is in the other bank.
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from .statements import Body, Statement
from .targets import Target


class _Bank(NamedTuple):
    """In a pattern, HERE is the number of the register in this bank, and FROM that of a source."""

    register: str  # Matches the names of one, with {} for its number.
    results: list[str]  # Those that a call may set.
    enter: re.Pattern[str]
    leave: re.Pattern[str]
    load: re.Pattern[str]  # A value may start its life in the wrong bank.
    store: re.Pattern[str]
    copy: re.Pattern[str]


def _bank(register: str, results: str, *patterns: str) -> _Bank:
    return _Bank(register, results.split(), *(
        re.compile(each.replace("HERE", r"(?P<here>\w+)").replace("FROM", r"(?P<source>\w+)"))
        for each in patterns))


_NEVER = "(?!)"
_BANKS = {
    "s390x": [
        _bank(r"%[fv]{}\b", "0 24", r"(?:ldgr|vlvg[fg]) %[fv]HERE,%r\d+(?:,0)?$",
              r"(?:lgdr|vlgv[fg]) %r\d+,%[fv]HERE(?:,0)?$",
              r"(?:l[de]y?|lde|lz[de]r|vlei?[fg]) %[fv]HERE\b",
              r"(?:st[de]y?|vste[fg]) %[fv]HERE,", r"(?:l[de]r|vlr) %[fv]HERE,%[fv]FROM$"),
        _bank(r"%r{}\b", "2", r"(?:lgdr|vlgv[fg]) %rHERE,%[fv]\d+(?:,0)?$",
              r"(?:ldgr|vlvg[fg]) %[fv]\d+,%rHERE(?:,0)?$", r"l[gy]?(?:rl)? %rHERE,",
              r"st[gy]? %rHERE,", r"lg?r %rHERE,%rFROM$")],
    "aarch64": [
        _bank(r"\b[bhsdqvz]{}\b", "0 1 2 3", r"fmov [sd]HERE, [wx]\d+$",
              r"fmov [wx]\d+, [sd]HERE$", _NEVER, r"str [sd]HERE,", r"fmov [sd]HERE, [sd]FROM$"),
        _bank(r"\b[wx]{}\b", "0 1", r"fmov [wx]HERE, [sd]\d+$", r"fmov [sd]\d+, [wx]HERE$",
              _NEVER, r"str [wx]HERE,", r"mov [wx]HERE, [wx]FROM$")],
    "riscv64": [
        _bank(r"\bf{}\b", "a0 a1", r"fmv\.[sdw]\.x fHERE,(?!zero)", r"fmv\.x\.[sdw] \w+,fHERE$",
              _NEVER, r"fs[wd] fHERE,", r"fmv\.[sd] fHERE,fFROM$"),
        _bank(r"\b{}\b", "a0 a1", r"fmv\.x\.[sdw] HERE,", r"fmv\.[sdw]\.x \w+,(?!zero)HERE$",
              _NEVER, r"s[wd] HERE,", r"mv HERE,FROM$")],
    # Many of x86's instructions set integer registers that they do not name, so no path through
    # those can be followed.
    "x86_64": [
        _bank(r"%[xyz]mm{}\b", "0 1", r"v?mov[dq] %[er]\w+, %xmmHERE$",
              r"v?mov[dq] %xmmHERE, %[er]\w+$", _NEVER, r"v?mov[dq] %xmmHERE, [^%]",
              r"v?movdqa(?:32|64)? %xmmFROM, %xmmHERE$")],
}
_LEAVES_BLOCK = re.compile(r"(notrack )?(j|jg|b|br|jr|jump|jmp|ret|tail)( |$)")
_CALL = re.compile(r"(brasl|basr|bl|blr|call|jalr) ")


def _is_whole(statement: Statement) -> bool:
    """On s390x a lane's number is a third operand, and a plain move has only two."""
    return not statement.text.startswith(("vlvg", "vlgv")) or len(statement.operand_names) < 3


def _predecessors(body: Body, target: Target) -> list[list[int]]:
    before: list[list[int]] = [[] for _ in range(len(body.statements) + 1)]
    indirect = []
    for index, (text, _, _) in enumerate(body.statements):
        leaves = _LEAVES_BLOCK.match(text)
        if not leaves:
            before[index + 1].append(index)
        if target.branch.match(text):
            label = re.split(r"[ ,]", text)[-1]
            if label in body.labels:
                before[body.labels[label]].append(index)
            elif leaves and not text.startswith(("ret", "tail", "br %r14")):
                indirect.append(index)
    for start in set(body.labels.values()) - {0}:
        before[start] = before[start] or indirect  # The cases of a jump table.
    return before


def _entries(body: Body, before: list[list[int]], bank: _Bank, start: int,
             register: str) -> set[int] | None:
    """Returns the moves into BANK that reach START, or None if the value was computed there."""
    entries: set[int] = set()
    pending, seen, is_loaded = [(start, register)], set(), False
    while pending:
        position, register = pending.pop()
        for index in before[position]:
            if (index, register) in seen:
                continue
            seen.add((index, register))
            text = body.statements[index].text
            if register in bank.results and _CALL.match(text):
                return None
            if (register not in text or not re.search(bank.register.format(register), text)
                    or bank.leave.match(text) or bank.store.match(text)):
                pending.append((index, register))
            elif copy := bank.copy.match(text):
                pending.append((index, copy["source"]))
            elif bank.enter.match(text) and _is_whole(body.statements[index]):
                entries.add(index)
            elif (load := bank.load.match(text)) and load["here"] == register:
                is_loaded = True
            else:
                return None
    return entries if entries or is_loaded else None


def find(body: Body, target: Target, saves: Container[int]) -> set[int]:
    """Returns the indexes of the statements that spill to the other bank or reload from it."""
    def matching(pattern: re.Pattern[str]) -> Iterator[tuple[int, str]]:
        return ((index, found["here"]) for index, each in enumerate(body.statements)
                if (found := pattern.match(each.text)) and index not in saves and _is_whole(each))

    banks = _BANKS[target.name]
    if not any(matching(banks[0].enter)) and not any(matching(banks[0].leave)):
        return set()
    before = _predecessors(body, target)
    spills: set[int] = set()
    for bank in banks:
        for index, register in matching(bank.leave):
            if (entries := _entries(body, before, bank, index, register)) is not None:
                spills |= entries | {index}
        # Where a value can start its life in the wrong bank, it can end it there.
        if bank.load.pattern != _NEVER and any(matching(bank.enter)):
            for index, register in matching(bank.store):
                spills |= _entries(body, before, bank, index, register) or set()
    return spills
