"""Reads an ELF file's symbols. pyelftools would take longer than the assembler that wrote it."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .errors import CompareError

_SHT_SYMTAB = 2


class Symbol(NamedTuple):
    name: str
    address: int
    size: int


def symbols(path: Path) -> Iterator[Symbol]:
    image = path.read_bytes()
    if not image.startswith(b"\x7fELF"):
        raise CompareError(f"{path} is not an ELF file")
    wide, order = image[4] == 2, "<" if image[5] == 1 else ">"
    header, section, symbol = (
        ("40xQ10xHH", "4xI16xQQI", "I4xQQ") if wide else ("32xI10xHH", "4xI8xIII", "III4x"))
    table, entry_size, count = struct.unpack_from(order + header, image)

    def read_section(index: int) -> tuple[int, ...]:
        return struct.unpack_from(order + section, image, table + index * entry_size)

    # With 65,280 sections or more, the first one's size holds their number.
    for kind, offset, size, link in map(read_section, range(count or read_section(0)[2])):
        if kind == _SHT_SYMTAB:
            names = read_section(link)[1]
            for name, address, length in struct.iter_unpack(order + symbol,
                                                            image[offset:offset + size]):
                text = image[names + name:image.index(0, names + name)]
                yield Symbol(text.decode(errors="replace"), address, length)
