"""Reads an ELF file. pyelftools would take longer than the assembler that wrote it."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .cache import digest
from .errors import CompareError

_SHT_SYMTAB, _SHT_NOTE, _SHT_NOBITS = 2, 7, 8
_SHF_ALLOC, _SHF_EXECINSTR = 2, 4


class Symbol(NamedTuple):
    name: str
    address: int
    size: int


class _Section(NamedTuple):
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int


class _Image:
    def __init__(self, path: Path) -> None:
        self.data = data = path.read_bytes()
        if not data.startswith(b"\x7fELF"):
            raise CompareError(f"{path} is not an ELF file")
        order = "<" if data[5] == 1 else ">"
        header, section, self.symbol_layout = (order + layout for layout in (
            ("40xQ10xHH", "4xIQQQQI", "I4xQQ") if data[4] == 2
            else ("32xI10xHH", "4xIIIIII", "III4x")))
        table, entry_size, count = struct.unpack_from(header, data)

        def read(index: int) -> _Section:
            return _Section(*struct.unpack_from(section, data, table + index * entry_size))

        # With 65,280 sections or more, the first one's size holds their number.
        self.sections = [read(index) for index in range(count or read(0).size)]

    def contents(self, section: _Section) -> bytes:
        return self.data[section.offset:section.offset + section.size]


def symbols(path: Path) -> Iterator[Symbol]:
    image = _Image(path)
    for section in image.sections:
        if section.kind == _SHT_SYMTAB:
            names = image.contents(image.sections[section.link])
            for name, address, size in struct.iter_unpack(image.symbol_layout,
                                                          image.contents(section)):
                text = names[name:names.index(0, name)]
                yield Symbol(text.decode(errors="replace"), address, size)


def code(path: Path) -> bytes:
    image = _Image(path)
    return b"".join(image.contents(each) for each in image.sections if each.flags & _SHF_EXECINSTR)


def loaded_digest(path: Path) -> str:
    """Identifies the code and data that a program runs with: not its symbols or its build ID."""
    image = _Image(path)
    return digest(repr([
        (each.address, each.size, "" if each.kind == _SHT_NOBITS else digest(image.contents(each)))
        for each in image.sections if each.flags & _SHF_ALLOC and each.kind != _SHT_NOTE]))
