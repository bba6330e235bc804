"""A collection as its entries, and each entry as text for the readers."""

from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._cells import ALL_MISSING, Fault, is_one_grid, line_of, lines_of, numbers_in, rows_of
from ._characters import are_entries, characters_in, text_of
from ._results import Results
from ._series import record_if_row
from ._values import is_missing, json_of, plain_number, unwrapped

# An array is N x cells.
Entries: TypeAlias = list[Any] | NDArray[Any]

_MISSING = "the entry is missing"


def entries_of(given: Any, box: tuple[int, int] | None, column: object = None) -> tuple[Entries, bool]:
    """The entries, and whether they were given as just one puzzle."""
    if isinstance(given, Results):
        return given.puzzle.tolist(), False
    if _is_a_row(given):
        raise TypeError("this is a whole row; pass its puzzle")
    if hasattr(given, "columns") and hasattr(given, "shape"):
        return rows_of(_numbers_of_table(given), box)
    given = record_if_row(given, column)
    # A pandas column is never one grid, however many numbers it has.
    is_column = hasattr(given, "iloc")
    given = unwrapped(given)
    if isinstance(given, str | bytes | Mapping):
        return [given], True
    if not isinstance(given, Iterable):
        raise TypeError(
            f"a puzzle is text, a dict or an array of numbers, and this is {type(given).__name__}"
        )
    items = given if isinstance(given, np.ndarray) else list(given)
    if not is_column:
        numbers = numbers_in(items)
        if numbers is not None and not _are_missing_entries(numbers):
            return rows_of(numbers, box)
        characters = characters_in(items)
        if characters is not None and not are_entries(characters) and is_one_grid(characters.shape, box):
            return [characters], True
        if len(items) and hasattr(items[0], "iloc"):
            return [record_if_row(item, column) for item in items], False
    return items.tolist() if isinstance(items, np.ndarray) else items, False


def _are_missing_entries(numbers: NDArray[Any]) -> bool:
    """A column of nothing but nulls is no grid, even if it has the length of one."""
    return numbers.ndim == 1 and not np.ma.is_masked(numbers) and bool(np.isnan(numbers).all())


def _is_a_row(value: object) -> bool:
    return isinstance(value, tuple) and "puzzle" in getattr(value, "_fields", ())


def _numbers_of_table(table: Any) -> NDArray[Any]:
    """The cells of a table of pandas, Arrow or Polars."""
    columns = table.columns
    if hasattr(table, "iloc"):
        if all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in table.dtypes):
            return np.asarray(table)
        columns = [column for _, column in table.items()]
    elif hasattr(table, "get_columns"):
        columns = table.get_columns()
    numbers = numbers_in(columns)
    if numbers is None or numbers.ndim != 2:
        raise TypeError("pass the column that holds the puzzles, and not the whole table")
    return numbers.T


def _text(entry: Any, numbers_refusal: str | None) -> str:
    """Raises ValueError for what is no grid."""
    entry = entry if isinstance(entry, str) else unwrapped(record_if_row(entry))
    if isinstance(entry, str):
        return entry
    if isinstance(entry, bytes):
        return entry.decode()
    if isinstance(entry, Mapping):
        return json_of(entry)
    if is_missing(entry):
        raise ValueError(_MISSING)
    if isinstance(entry, Number):
        raise ValueError("it is a number, which has lost any leading zeros; read the column with dtype=str")
    if _is_a_row(entry):
        raise TypeError("these are whole rows; pass all the Results, or a part of their column `puzzle`")
    numbers = numbers_in(entry)
    if numbers is None:
        characters = characters_in(entry)
        if characters is None:
            raise ValueError("it is neither text nor a row or a square of numbers or characters")
        return text_of(characters)
    if numbers_refusal:
        raise TypeError(numbers_refusal)
    return line_of(numbers)


def texts_of(entries: Entries, numbers_refusal: str | None) -> tuple[list[str], list[Fault]]:
    """A text for each entry, and the faults. With `numbers_refusal`, a grid of numbers raises that."""
    if isinstance(entries, np.ndarray):
        if numbers_refusal:
            raise TypeError(numbers_refusal)
        return lines_of(entries)
    texts, faults = [], []
    for position, entry in enumerate(entries):
        try:
            texts.append(_text(entry, numbers_refusal))
        except ValueError as cause:
            texts.append("")
            faults.append((position, str(cause)))
    return texts, faults


def claims_of(solutions: Any, box: tuple[int, int] | None, numbers_refusal: str | None) -> list[str | None]:
    """The text of each claimed solution, or None where there is no claim."""
    if isinstance(solutions, Results) and any(getattr(solutions, "solution", ())):
        raise TypeError("these Results have puzzles and solutions; pass their column `solution`")
    entries, _ = entries_of(solutions, box)
    texts, faults = texts_of(entries, numbers_refusal)
    claims: list[str | None] = [*texts]
    for position, cause in faults:
        entry = unwrapped(entries[position])
        if cause in (_MISSING, ALL_MISSING):
            claims[position] = None
        elif isinstance(entry, Number):
            # A full grid has no leading zeros to lose.
            claims[position] = str(plain_number(entry) if isinstance(entry, float) else entry)
        else:
            # The readers find no grid in the cause, as they might in a printout of the entry.
            claims[position] = cause
    return claims
