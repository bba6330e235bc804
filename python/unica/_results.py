"""Rows that are made only when they are asked for."""

import operator
import typing
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._names import Candidate, Cell
from ._rows import Grid, Record, Step, numbers_of

if TYPE_CHECKING:
    import pandas as pd

Row = TypeVar("Row", bound=NamedTuple)

_DTYPES = {Grid: "string", str: "string", int: "Int64", float: "float64", bool: "boolean"}
_SHOWN = 5
# The type of a field, by the kind of its column.
_HINTS: dict[str, Any] = {
    "Text": str,
    "Integer": int,
    "Real": float,
    "Flag": bool,
    "Puzzle": Grid,
    "Grid": Grid,
    "Json": dict,
    "List": tuple[Any, ...],
    "Cells": tuple[Cell, ...],
    "Edits": tuple[Candidate, ...],
    "Steps": tuple[Step, ...],
}
# These grids stand by themselves. Any other is a filling of the row's puzzle.
_PUZZLES = ("puzzle", "original", "form", "minlex")
_Headings = tuple[tuple[str, str], ...]


def _column(field: str) -> str:
    return "minlex" if field == "form" else field


def columns_of(row: Any) -> list[str]:
    """The columns that fill this type of row."""
    return [_column(field) for field in row._fields]


@cache
def _row_type(headings: _Headings) -> Any:
    """The type of a row with these names and kinds of column."""
    make: Any = NamedTuple
    row = make("Row", [(name, _HINTS[kind] | None) for name, kind in headings])
    row._headings = headings
    row.__reduce__ = lambda own: (_row, (headings, tuple(own)))
    return row


def _row(headings: _Headings, values: tuple[Any, ...]) -> Any:
    return _row_type(headings)._make(values)


@cache
def _kinds(row: type) -> dict[str, Any]:
    """The type of each field where it is not None."""
    hints = typing.get_type_hints(row).items()
    return {
        name: hint.__args__[0] if typing.get_origin(hint) in (UnionType, typing.Union) else hint
        for name, hint in hints
    }


def _items(values: Any, kind: Any) -> Any:
    """The items of a list as values of their type. An item may be a pair of them."""
    while typing.get_origin(kind) is tuple:
        kind = typing.get_args(kind)[0]
    if kind is Step:
        return tuple(
            Step(
                it["technique"],
                _items(it["placements"], Candidate),
                _items(it["eliminations"], Candidate),
                it["text"],
            )
            for it in values or ()
        )
    if kind in (Cell, Candidate):
        return tuple(kind(value) if isinstance(value, str) else _items(value, kind) for value in values or ())
    return values or ()


@dataclass(frozen=True)
class _Columns:
    """A table that has been copied out of the library, so that it can be pickled."""

    columns: dict[str, list[Any]]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def column(self, name: str) -> list[Any]:
        return self.columns[name]

    def row(self, row: int, names: Sequence[str]) -> tuple[Any, ...]:
        return tuple(self.columns[name][row] for name in names)


class Results(Sequence[Row]):
    """A row for each puzzle, in order.

    `results[0]` is a row, `results.status` a column, and `results.to_pandas()` all of it.
    """

    def __init__(
        self,
        row: type[Row] | _Headings | None,
        table: _native.Table | _Columns,
        labels: Any = None,
        puzzles: _native.Puzzles | None = None,
    ) -> None:
        if row is None and isinstance(table, _native.Table):
            row = tuple(table.kinds())
        self._row: Any = _row_type(row) if isinstance(row, tuple) else row
        self._table, self._labels, self._puzzles = table, labels, puzzles

    def __len__(self) -> int:
        return len(self._table)

    @overload
    def __getitem__(self, position: int) -> Row: ...
    @overload
    def __getitem__(self, position: slice) -> list[Row]: ...
    def __getitem__(self, position: int | slice) -> Row | list[Row]:
        if isinstance(position, slice):
            return [self[one] for one in range(len(self))[position]]
        values = self._table.row(range(len(self))[operator.index(position)], columns_of(self._row))
        fields = dict(zip(self._row._fields, values, strict=True))
        for name, kind in _kinds(self._row).items():
            if kind is Grid and fields[name] is not None:
                fields[name] = Grid(fields[name], None if name in _PUZZLES else fields.get("puzzle"))
            elif typing.get_origin(kind) is tuple:
                fields[name] = _items(fields[name], kind)
        return typing.cast(Row, self._row._make(fields.values()))

    def __getattr__(self, name: str) -> NDArray[Any]:
        """A column. Its grids and cells are plain strings."""
        if name.startswith("_") or name not in self._row._fields:
            raise AttributeError(f"there is no column {name!r}")
        values = self._table.column(_column(name))
        if name == "steps":
            values = [_items(steps, Step) for steps in values]
        if _kinds(self._row)[name] is float:
            return np.array(values, float)
        is_plain = _kinds(self._row)[name] in (int, bool) and None not in values
        return np.array(values) if is_plain else np.fromiter(values, object, len(values))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._row._fields]

    def __reduce__(self) -> tuple[Any, ...]:
        # The rows of records do not say it all: a claimed solution that is no grid shows as None.
        if self._puzzles is not None:
            return restored, (self._puzzles.store(), self._labels)
        columns = {name: self._table.column(name) for name in columns_of(self._row)}
        return Results, (getattr(self._row, "_headings", self._row), _Columns(columns), self._labels)

    def __repr__(self) -> str:
        rows = [f"  {row!r}," for row in self[:_SHOWN]] + ["  ..."] * (len(self) > _SHOWN)
        return "\n".join([f"Results of {len(self):,} rows: [", *rows, "]"])

    def to_pandas(self, columns: Sequence[str] | None = None) -> "pd.DataFrame":
        """The rows, with the index of the pandas column that they came from."""
        import pandas as pd

        kinds = _kinds(self._row)
        # `getattr` would find the sequence's method in place of the column `index`.
        data = {
            name: pd.Series(self.__getattr__(name), dtype=_DTYPES.get(kinds[name], "object"))
            for name in (self._row._fields if columns is None else columns)
        }
        frame = pd.DataFrame(data)
        return frame if self._labels is None else frame.set_axis(self._labels)

    def to_numpy(self, column: str = "solution") -> NDArray[np.uint8]:
        """A column of grids as N x cells, with 0 for an empty cell and for all of a missing grid."""
        if _kinds(self._row).get(column) is not Grid:
            raise ValueError(f"there is no column of grids called {column!r}")
        grids = [grid and numbers_of(grid) for grid in self._table.column(_column(column))]
        sizes = {len(grid) for grid in grids if grid}
        if len(sizes) > 1:
            raise ValueError("the grids differ in size")
        cells = sizes.pop() if sizes else 81
        joined = bytearray().join(grid or bytes(cells) for grid in grids)
        return np.frombuffer(joined, np.uint8).reshape(len(grids), cells)


def records(puzzles: _native.Puzzles, labels: Any = None) -> Results[Record]:
    """Results that every job takes without reading them again."""
    return Results(Record, puzzles.table(), labels, puzzles)


def restored(lines: Sequence[str], labels: Any = None) -> Results[Record]:
    """The records of which `Puzzles.store` made these lines."""
    return records(_native.Puzzles.restore(lines), labels)
