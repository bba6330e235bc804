"""Tells a row of a pandas table from a column, though both are a Series.

Read as a column, a row would have its solution judged as a second puzzle.
"""

import re
from numbers import Integral
from typing import Any

# The readers know puzzles, solutions and rules by these names, in lower case and without punctuation.
_FIELD = re.compile(
    "(spec|puzzle|quiz|quizze|question|given|problem|mission|unsolved|initial|sudoku|board|grid|input|clue"
    "|solution|answer|solved|solvedboard|solvedsudoku|target|rule|cage)s?|(puzzle|solution)string"
)
# A longer index is a column's, and is not searched for names.
_MOST_FIELDS = 2000
_DOUBT = "this Series could be a row or a column"


def record_if_row(value: Any, column: object = None) -> Any:
    """A dict for a row of a pandas table, and any other value as it is. `column` is the user's option."""
    if not hasattr(value, "iloc") or value.ndim != 1 or not 0 < len(value) <= _MOST_FIELDS:
        return value
    labels = value.index.tolist()
    if any(map(_is_a_field, labels)) or (isinstance(column, str) and column in labels):
        if _is_a_field(value.name) or not value.index.is_unique:
            raise TypeError(f"{_DOUBT}; pass .tolist() for a column, or a dict for a row")
        return dict(value.items())
    # A row is named by its place in the table, and a column by its heading.
    has_headings = all(isinstance(label, str) for label in labels)
    if isinstance(value.name, Integral) and has_headings and value.dtype.kind in "OU":
        raise TypeError(f"{_DOUBT}; pass .tolist() for a column, or name a row's puzzle with column=")
    return value


def _is_a_field(label: object) -> bool:
    return isinstance(label, str) and bool(_FIELD.fullmatch("".join(filter(str.isalnum, label.lower()))))
