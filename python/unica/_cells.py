"""Grids that are given as numbers.

An array here has a mask where the user's had one, and NaN for any other missing cell. Both are blanks,
unless the grid gives cause for doubt.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._names import SYMBOLS
from ._values import is_missing, unwrapped

# The position of an entry that is no grid, and the cause.
Fault: TypeAlias = tuple[int, str]

ALL_MISSING = "all its cells are missing; write an empty grid with 0"

_LARGEST_VALUE = len(SYMBOLS) - 1
_SYMBOLS = SYMBOLS.ljust(256)
# Small enough to stay in the cache from the check of its numbers to their copy.
_CELLS_IN_A_BLOCK = 1 << 15


def numbers_in(value: Any) -> NDArray[Any] | None:
    """An array of all that is in `value`, if that is just numbers, nested evenly."""
    value = unwrapped(value)
    if isinstance(value, np.ndarray):
        if value.dtype.kind != "O":
            return value if value.dtype.kind in "iuf" else None
        value = list(value)
    if isinstance(value, str | bytes) or not isinstance(value, Sequence):
        return _number(value)
    if set(map(type, value)) <= {int, float, type(None)}:
        array = np.array([math.nan if cell is None else cell for cell in value] if None in value else value)
        return array if array.dtype.kind in "iuf" else None
    parts: list[NDArray[Any]] = []
    for item in value:
        part = numbers_in(item)
        if part is None or (parts and part.shape != parts[0].shape):
            return None
        parts.append(part)
    return np.ma.stack(parts) if any(map(np.ma.isMaskedArray, parts)) else np.array(parts)


def _number(value: object) -> NDArray[Any] | None:
    if value is np.ma.masked:
        return np.ma.array(0, mask=True)
    if is_missing(value):
        return np.array(math.nan)
    if not isinstance(value, Real | Decimal):
        return None
    number = np.array(value if isinstance(value, int) else float(value))
    return number if number.dtype.kind in "iuf" else None


def rows_of(array: NDArray[Any], box: tuple[int, int] | None) -> tuple[NDArray[Any], bool]:
    """The array as N x cells, and whether it is just one grid."""
    if is_one_grid(array.shape, box):
        return _one(array), True
    if array.shape == (len(array),) * 3 and np.isin(array, (0, 1)).all() and array.sum() > 1:
        raise ValueError("a cube of 0 and 1 may be one grid in one-hot form; pass the values themselves")
    return array.reshape(len(array), math.prod(array.shape[1:])), False


def is_one_grid(shape: tuple[int, ...], box: tuple[int, int] | None) -> bool:
    """Whether cells in this shape are one grid or many. Raises ValueError for both or neither."""
    match shape:
        case (16, 16) if not box:
            raise ValueError(
                "16 x 16 cells could be one grid or sixteen; say which with box=(4, 4) or box=(2, 2)"
            )
        case (rows, columns) if (
            rows == columns and is_a_grid(rows * rows) and (not box or math.prod(box) == rows)
        ):
            return True
        case (cells,) if is_a_grid(cells):
            return True
        case (_, cells) if is_a_grid(cells):
            return False
        case (_, rows, columns) if rows == columns and is_a_grid(rows * rows):
            return False
    raise ValueError(f"an array of shape {shape} is not 81, 9 x 9, N x 81, N x 9 x 9 or the like")


def _one(grid: NDArray[Any]) -> NDArray[Any]:
    """On its own, a grid of missing cells is the empty grid. Among others it may be a lost record."""
    is_empty = (np.ma.getmaskarray(grid) | np.isnan(np.ma.getdata(grid))).all()
    return np.zeros((1, grid.size), np.uint8) if is_empty else grid.reshape(1, -1)


def is_a_grid(cells: int) -> bool:
    return 4 <= math.isqrt(cells) <= _LARGEST_VALUE and math.isqrt(cells) ** 2 == cells


def blocks_of(rows: NDArray[Any]) -> Iterator[tuple[bytes, list[Fault]]]:
    """For one stretch of grids after another, a byte for each cell, and the faults."""
    count, cells = rows.shape
    side, step = math.isqrt(cells), _CELLS_IN_A_BLOCK // cells
    is_whole = rows.dtype.kind in "iu" and not np.ma.isMaskedArray(rows)
    for start in range(0, count, step):
        block, faults = rows[start : start + step], list[Fault]()
        # As unsigned, a negative number is a large one.
        if not is_whole or block.view(block.dtype.str.replace("i", "u")).max() > side:
            block, faults = _filled(block, side)
        yield block.astype(np.uint8, copy=False).tobytes(), [(start + at, cause) for at, cause in faults]


def _filled(block: NDArray[Any], side: int) -> tuple[NDArray[Any], list[Fault]]:
    """The grids with 0 for each blank, and the faults."""
    numbers, masked = np.ma.getdata(block), np.ma.getmaskarray(block)
    missing = np.isnan(numbers) & ~masked
    blank = masked | missing
    values = np.where(blank, 0, numbers)
    zeros = ((numbers == 0) & ~blank).sum(axis=1)
    # Where 0 is the blank, a missing cell is something else, such as the end of a short row.
    wrong = ~np.isin(values, range(side + 1)) | (missing & (zeros > 0)[:, None])
    # A value stands at most once in each row.
    may_count_from_zero = masked.any(axis=1) & (zeros > 0) & (zeros <= side) & (values.max(axis=1) < side)

    def cause(grid: int) -> str:
        if blank[grid].all():
            return ALL_MISSING
        if not wrong[grid].any():
            return "beside masked cells, 0 could be a blank or a value; pass .filled(0), or add 1 to all"
        cell = int(wrong[grid].argmax())
        held = f"r{cell // side + 1}c{cell % side + 1} holds {numbers[grid, cell]}"
        if missing[grid, cell]:
            return f"{held}, and other cells 0; write all the blanks in one way, as with fillna(0)"
        return f"{held}, which is not 0 to {side}"

    faulty = np.flatnonzero(wrong.any(axis=1) | blank.all(axis=1) | may_count_from_zero)
    return np.where(wrong, 0, values), [(grid, cause(grid)) for grid in map(int, faulty)]


def lines_of(rows: NDArray[Any]) -> tuple[list[str], list[Fault]]:
    """Each grid in the standard symbols, and the faults."""
    cells, lines, faults = rows.shape[1], list[str](), list[Fault]()
    for block, found in blocks_of(rows):
        text = block.translate(_SYMBOLS).decode()
        lines += (text[start : start + cells] for start in range(0, len(text), cells))
        faults += found
    return lines, faults


def require_a_grid(grid: NDArray[Any]) -> None:
    if grid.shape not in [(grid.size,), (math.isqrt(grid.size),) * 2]:
        raise ValueError(f"its cells have the shape {grid.shape}, which is neither a row nor a square")
    if not is_a_grid(grid.size):
        raise ValueError(f"no grid has {grid.size} cells")


def line_of(grid: NDArray[Any]) -> str:
    """Raises ValueError for what is no grid."""
    require_a_grid(grid)
    [line], faults = lines_of(grid.reshape(1, -1))
    if faults:
        raise ValueError(faults[0][1])
    return line
