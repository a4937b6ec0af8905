"""A function's text as the compiler wrote it, before anything is counted."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Statement(NamedTuple):
    text: str  # With single spaces.
    comment: str | None
    line: int

    @property
    def operand_names(self) -> list[str]:
        """What GCC's -fverbose-asm calls each operand. One that has no name gives ""."""
        if self.comment is None:
            return []
        # A tab starts the comment of -dp.
        return [name.strip() for name in self.comment.partition("\t")[0].split(",")]


@dataclass
class Body:
    statements: list[Statement] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)  # The index of the next statement.
    keeps_vectors: bool = False  # Whether its calling convention preserves vector registers.
