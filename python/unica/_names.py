"""Cells, candidates and edits. Each is the string that the commands write, with its parts as attributes."""

import re

SYMBOLS = b".123456789ABCDEFGHIJKLMNOP"

_CELL = re.compile(r"(?:l(\d+))?r(\d+)c(\d+)")


class Cell(str):
    """A cell such as r3c5, or l2r3c5 in a cube. Its numbers count from 1."""

    __slots__ = ()

    def _number(self, part: int) -> int:
        parts = _CELL.fullmatch(self)
        if parts is None:
            raise ValueError(f"{self} is not the name of a cell")
        return int(parts[part] or 1)

    @property
    def layer(self) -> int:
        return self._number(1)

    @property
    def row(self) -> int:
        return self._number(2)

    @property
    def column(self) -> int:
        return self._number(3)


class Candidate(str):
    """A cell with a value, such as r3c5=7. As an edit it may be r3c5=., which empties the cell."""

    __slots__ = ()

    @property
    def cell(self) -> Cell:
        return Cell(self.partition("=")[0])

    @property
    def value(self) -> int:
        """The value is 0 for an empty cell, as in an array."""
        return SYMBOLS.index(self.partition("=")[2].encode())
