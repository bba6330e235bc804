"""From what users hold to puzzles. What could be read in two ways is refused."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._cells import blocks_of
from ._entries import claims_of, entries_of, texts_of
from ._options import Options, names, settings
from ._results import Results

One: TypeAlias = str | Mapping[str, Any]
Many: TypeAlias = Iterable[str | None] | Iterable[Mapping[str, Any]] | Results[Any] | os.PathLike[str]
# One grid or many, as its dimensions say.
Cells: TypeAlias = NDArray[Any] | Iterable[Any]


class PuzzleError(ValueError):
    """An entry is not a puzzle. `position` counts from 0, and `label` is its pandas index."""

    def __init__(self, cause: str, position: int | None = None, label: object = None) -> None:
        super().__init__(cause, position, label)
        self.cause, self.position, self.label = cause, position, label

    def __str__(self) -> str:
        label = "" if self.label is None else f" (index {self.label!r})"
        return self.cause if self.position is None else f"puzzle {self.position}{label}: {self.cause}"


@dataclass(frozen=True)
class Batch:
    puzzles: _native.Puzzles
    is_single: bool = False
    labels: Any = None

    def all(self, row: Any, table: _native.Table) -> Results[Any]:
        """A `row` of None stands for rows with just the table's columns."""
        has_one_each = self.labels is None or table.places() == list(range(len(self.labels)))
        return Results(row, table, self.labels if has_one_each else self.labels[table.places()])

    def answer(self, row: Any, table: _native.Table) -> Any:
        results = self.all(row, table)
        return results[0] if self.is_single else results

    def only(self, function: str) -> tuple[_native.Puzzles, str]:
        """The one puzzle, and its text."""
        if not self.is_single:
            raise TypeError(f"{function}() takes one puzzle")
        return self.puzzles, self.puzzles.table().column("puzzle")[0]


def _reading(options: Mapping[str, Any]) -> _native.Reading:
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {name!r}")
    spelling = {name: value for name, value in options.items() if name != "errors"}
    return _native.Reading(settings({**spelling, "pad_zeros": bool(options.get("pad_zeros"))}))


def batch(given: Any, solutions: Any = None, /, **options: Unpack[Options]) -> Batch:
    if options.get("errors", "raise") not in ("raise", "keep"):
        raise ValueError('errors is "raise" or "keep"')
    labels = _labels(given)
    _require_one_order(labels, _labels(solutions))
    is_single = False
    try:
        puzzles, is_single = _puzzles(given, solutions, options)
        if is_single or options.get("errors") != "keep":
            puzzles.require_readable()
    except _native.BadRecord as error:
        position, cause = error.args
        if is_single or position is None:
            raise PuzzleError(cause) from None
        label = None if labels is None else labels[position : position + 1].tolist()[0]
        raise PuzzleError(cause, position, label) from None
    return Batch(puzzles, is_single, None if is_single else labels)


def _labels(given: Any) -> Any:
    """The pandas index, if there is one."""
    if isinstance(given, Results):
        return given._labels
    return given.index if hasattr(given, "iloc") and hasattr(given.index, "equals") else None


def _require_one_order(labels: Any, others: Any) -> None:
    if labels is not None and others is not None and not labels.equals(others) and set(labels) == set(others):
        raise ValueError(
            "the puzzles and the solutions have the same index in different orders; pair them by label with "
            "solutions.loc[puzzles.index], or by position with solutions.to_numpy()"
        )


def _puzzles(given: Any, solutions: Any, options: Options) -> tuple[_native.Puzzles, bool]:
    """The puzzles, and whether they were given as just one."""
    reading = _reading(options)
    if isinstance(given, Results) and given._puzzles is not None:
        if options.keys() - {"errors"}:
            raise TypeError("the records are read already; give these options to read()")
        if solutions is None:
            return given._puzzles, False
    if isinstance(given, os.PathLike):
        if solutions is not None:
            raise TypeError("a file brings its own solutions")
        puzzles, remarks = _native.Puzzles.from_file(given, reading)
        for remark in remarks:
            warnings.warn(remark, stacklevel=4)
        return puzzles, False
    box = options.get("box")
    entries, is_single = entries_of(given, box, options.get("column"))
    refusal = _numbers_refusal(options)
    if isinstance(entries, np.ndarray) and solutions is None and not refusal:
        count, cells = entries.shape
        try:
            return _native.Puzzles.from_numbers(_blocks(entries, is_single), count, cells, reading), is_single
        except _native.BadRecord:
            # Only records, which are slower to make, can stand for what is no puzzle.
            if options.get("errors") != "keep":
                raise
    texts, faults = texts_of(entries, refusal)
    claims = (
        [] if solutions is None else claims_of(solutions, box, refusal if options.get("symbols") else None)
    )
    if solutions is not None and len(claims) != len(texts):
        raise ValueError(f"there are {len(texts)} puzzles and {len(claims)} solutions")
    return _native.Puzzles.from_texts(texts, claims, faults, reading), is_single


def _numbers_refusal(options: Options) -> str | None:
    """Why grids of numbers cannot be read with these options, if they cannot."""
    if options.get("symbols") or {"samurai", "cube"} & {*names(options.get("variant") or ())}:
        return "symbols, samurai and cube are for text, and this is an array"
    return None


def _blocks(rows: NDArray[Any], is_single: bool) -> Iterator[bytes]:
    for block, faults in blocks_of(rows):
        if faults:
            position, cause = faults[0]
            raise _native.BadRecord(None if is_single else position, cause)
        yield block
