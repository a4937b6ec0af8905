"""Writes the replica's ELF file: the recorder, the translated code, and the original, unchanged."""

import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .. import elf
from ..process import find_tool, run
from .translation import Translation

# All this lies below the program, so that its heap starts where it would.
_SAVED, _RECORDER, _TABLE = 0x20000, 0x70000, 0x71000
_PAGE = 0x1000
_PT_LOAD, _PF_X, _PF_RWX = 1, 1, 7
_HEADER = struct.Struct(">24sQQQ8sH6s")
_SEGMENT = struct.Struct(">IIQQQQQQ")


class _Segment(NamedTuple):
    kind: int
    flags: int
    offset: int
    address: int
    physical_address: int
    file_size: int
    size: int
    alignment: int


def _recorder(output: Path, constants: Mapping[str, int]) -> tuple[bytes, dict[str, int]]:
    """Returns its code, and the addresses of its routines."""
    run([find_tool("llvm-mc", "llvm-22"), "-triple=s390x", "-mcpu=z14", "-filetype=obj",
         *(f"--defsym={name}={value}" for name, value in constants.items()),
         "-o", output, Path(__file__).with_name("recorder.s")])
    return elf.code(output), {each.name: _RECORDER + each.address for each in elf.symbols(output)
                              if each.name.islower()}


def _padded(data: bytes, size: int = _PAGE) -> bytes:
    return data + bytes(-len(data) % size)


def write(executable: Path, addresses: Sequence[int], pipe: int, output: Path) -> bool:
    """ADDRESSES are those of the instructions. Returns False if the layout leaves no room."""
    original = executable.read_bytes()
    identity, entry, headers, _, sizes, count, _ = _HEADER.unpack_from(original)
    segments = [_Segment(*_SEGMENT.unpack_from(original, headers + index * _SEGMENT.size))
                for index in range(count)]
    loaded = [each for each in segments if each.kind == _PT_LOAD]
    executed = [each for each in loaded if each.flags & _PF_X]
    if len(executed) != 1 or loaded[0].offset or addresses[-1] >= 2**30:
        return False
    start, offset = addresses[0], executed[0].offset - executed[0].address
    text = original[offset + start:offset + addresses[-1] + 6]

    recorder, routines = _recorder(output, {
        "SAVED": _SAVED, "TABLE": _TABLE, "PIPE": pipe, "TEXT": start,
        "TEXT_END": start + len(text), "ENTRY": entry, "HEADERS": loaded[0].address + headers,
        "HEADER_COUNT": count})
    translation = Translation(text, start, _TABLE + 2 * len(text), routines | {"SAVED": _SAVED})
    translation.add(addresses)
    added = _padded(bytes(_RECORDER - _SAVED) + _padded(recorder, _TABLE - _RECORDER)
                    + translation.table + translation.code)
    if _SAVED + len(added) > loaded[0].address:
        return False

    # If anything, such as a signal, reaches the original code, it must fault and not go uncounted.
    segments = [_Segment(_PT_LOAD, _PF_RWX, _PAGE, _SAVED, _SAVED, len(added), len(added), _PAGE),
                *(each._replace(offset=each.offset + _PAGE + len(added), flags=each.flags & ~_PF_X)
                  for each in loaded)]
    header = _HEADER.pack(identity, routines["start"], _HEADER.size, 0, sizes, len(segments), b"")
    output.write_bytes(_padded(header + b"".join(_SEGMENT.pack(*each) for each in segments))
                       + added + original)
    output.chmod(0o700)
    return True
