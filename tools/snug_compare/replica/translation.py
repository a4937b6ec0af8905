"""Copies s390x code to a new address, and sends each taken branch through the recorder.

Registers and memory hold only original addresses, so jump tables, function pointers and unwinding
need no care. A kind of branch that is not known here lands in the original code, and faults.
"""

import struct
from collections.abc import Mapping, Sequence

# Opcodes, with the low half of the second byte for those that have one there.
_BC, _BCR, _BASR, _SVC = 0x47, 0x07, 0x0D, 0x0A
_BRAS, _BRASL, _BRCL, _BRCTH, _LARL, _EXRL = 0xA75, 0xC05, 0xC04, 0xCC6, 0xC00, 0xC60
_HAS_HALF_BYTE = {0xA7, 0xC0, 0xC4, 0xC6, 0xCC}
_SHORT_BRANCHES = {0xA74, 0xA76, 0xA77, 0x84, 0x85, 0xEC44, 0xEC45, 0xEC64, 0xEC65, 0xEC76, 0xEC77,
                   0xEC7C, 0xEC7D, 0xEC7E, 0xEC7F}
_RELATIVE_DATA = {_LARL, *range(0xC40, 0xC50), *range(0xC61, 0xC70)}
_RELATIVE_BRANCHES = {_BRAS, _BRASL, _BRCL, _BRCTH, *_SHORT_BRANCHES}
_UNSUPPORTED = {0x05, 0x0B, 0x0C, 0x45, 0x4D}  # balr, bsm, bassm, bal and bas.
_SPECIAL = {_BC, _BCR, _BASR, _SVC, _EXRL, *_RELATIVE_BRANCHES, *_RELATIVE_DATA, *_UNSUPPORTED}


def _opcode(instruction: bytes) -> int:
    first = instruction[0]
    if first in _HAS_HALF_BYTE:
        return first << 4 | instruction[1] & 15
    return first << 8 | instruction[-1] if first == 0xEC else first


def _offset_format(opcode: int) -> str:
    return ">h" if opcode in _SHORT_BRANCHES or opcode == _BRAS else ">i"


def _aimed(instruction: bytes, distance: int) -> bytes:
    offset = struct.pack(_offset_format(_opcode(instruction)), distance // 2)
    return instruction[:2] + offset + instruction[2 + len(offset):]


def _llilf(register: int, value: int) -> bytes:
    return struct.pack(">BBI", 0xC0, register << 4 | 15, value % 2**32)


def _lgr_1(register: int) -> bytes:
    return bytes([0xB9, 0x04, 0, 0x10 | register])


def _brc(mask: int, distance: int = 0) -> bytes:
    return struct.pack(">BBh", 0xA7, mask << 4 | 4, distance // 2)


def _skipped(code: bytes) -> bytes:
    return _brc(15, 4 + len(code)) + code


class Translation:
    """TEXT is the original code, which starts at START. The copy will be at ORIGIN."""

    def __init__(self, text: bytes, start: int, origin: int, recorder: Mapping[str, int]) -> None:
        self.code = bytearray()
        self.table = bytearray(2 * len(text))  # For each halfword, the address of its copy.
        self._text, self._start, self._origin, self._recorder = text, start, origin, recorder
        saved = recorder["SAVED"]
        self._stmg = struct.pack(">BBHBB", 0xEB, 0x13, saved & 0xFFF, saved >> 12, 0x24)

    def add(self, addresses: Sequence[int]) -> None:
        """Translates the instructions at ADDRESSES, which rise."""
        expected = addresses[0]
        for address in addresses:
            if address != expected:
                self._jump("give_up")
            struct.pack_into(">I", self.table, 2 * (address - self._start), self._here())
            instruction = self._fetch(address)
            expected = address + len(instruction)
            if (opcode := _opcode(instruction)) in _SPECIAL:
                self._rewrite(opcode, instruction, address)
            else:
                self.code += instruction
        self._jump("give_up")

    def _here(self) -> int:
        return self._origin + len(self.code)

    def _fetch(self, address: int) -> bytes:
        offset = address - self._start
        return self._text[offset:offset + (2, 4, 4, 6)[self._text[offset] >> 6]]

    def _jump(self, routine: str) -> None:
        self.code += struct.pack(">Hi", 0xC0F4, (self._recorder[routine] - self._here()) // 2)

    def _leave(self, address: int, set_r1: bytes, condition: bytes = b"",
               routine: str = "branch") -> None:
        """CONDITION is a relative branch that is taken when the original is."""
        call = self._stmg + set_r1 + _llilf(2, address)
        if condition:
            self.code += _aimed(condition, len(condition) + 4) + _brc(15, 4 + len(call) + 6)
        self.code += call
        self._jump(routine)

    def _rewrite(self, opcode: int, instruction: bytes, address: int) -> None:
        first, second = divmod(instruction[1], 16)
        link = _llilf(first, address + len(instruction))
        if opcode == _SVC:
            self._leave(address, _llilf(1, instruction[1]) if instruction[1] else b"",
                        routine="system_call")
        elif opcode == _BCR and first and second:
            self._leave(address, _lgr_1(second), _brc(first))
        elif opcode == _BC and first:
            load_address = bytes([0x41, 0x10 | second]) + instruction[2:]
            self._leave(address, load_address, _brc(first))
        elif opcode in (_BCR, _BC):
            self.code += instruction
        elif opcode == _BASR and not second:
            self.code += link
        elif opcode == _BASR and first not in (1, 2, 3):  # The recorder would restore those.
            self._leave(address, _lgr_1(second) + link)
        elif opcode == _BASR and first != second:
            self.code += link
            self._leave(address, _lgr_1(second))
        elif opcode == _BASR or opcode in _UNSUPPORTED:
            self._jump("give_up")
        else:
            self._rewrite_relative(opcode, instruction, address, link)

    def _rewrite_relative(self, opcode: int, instruction: bytes, address: int, link: bytes) -> None:
        target = address + 2 * struct.unpack_from(_offset_format(opcode), instruction, 2)[0]
        if opcode in _RELATIVE_DATA and abs(target - self._here()) < 2**32:
            self.code += _aimed(instruction, target - self._here())
        elif opcode in (_BRAS, _BRASL):
            self.code += link
            self._leave(address, _llilf(1, target))
        elif opcode in _RELATIVE_BRANCHES:
            self._leave(address, _llilf(1, target), instruction)
        elif (opcode == _EXRL and 0 <= target - self._start < len(self._text)
              and _opcode(executed := self._fetch(target)) not in _SPECIAL):
            self.code += _aimed(instruction, len(instruction) + 4) + _skipped(executed)
        else:
            self._jump("give_up")
