"""Grids that are given as lists of characters, such as [["5", "3", "."], ...].

No puzzle is one character long, so such a string can only be a cell. Its meaning is left to the readers.
"""

import json
import math
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._cells import ALL_MISSING, is_a_grid, require_a_grid
from ._values import is_missing, unwrapped


def characters_in(value: Any) -> NDArray[Any] | None:
    """An array of objects, if `value` is just cells, nested evenly, and some of them are strings."""
    cells = _cells_in(value)
    return cells if cells is not None and any(isinstance(cell, str) for cell in cells.flat) else None


def _cells_in(value: Any) -> NDArray[Any] | None:
    value = unwrapped(value)
    if isinstance(value, str):
        is_a_cell = len(value) <= 1 or (len(value) == 2 and value.isdecimal())
        return np.array(str(value), object) if is_a_cell else None
    if is_missing(value):
        return np.array(None)
    if isinstance(value, Integral) and not isinstance(value, bool):
        return np.array(int(value), object)
    if isinstance(value, bytes) or not isinstance(value, Sequence | np.ndarray):
        return None
    parts: list[NDArray[Any]] = []
    for item in value:
        part = _cells_in(item)
        if part is None or (parts and part.shape != parts[0].shape):
            return None
        parts.append(part)
    return np.stack(parts) if parts else None


def are_entries(cells: NDArray[Any]) -> bool:
    """Whether a flat list is a column of empty or damaged entries, even if it has the length of a grid."""
    has_a_value = any(isinstance(cell, str) and cell.isalnum() for cell in cells.flat)
    return cells.ndim == 1 and not (is_a_grid(cells.size) and has_a_value)


def text_of(grid: NDArray[Any]) -> str:
    """Raises ValueError for what is no grid.

    The text is JSON. In a line, a cell such as "|" could pass for a border and change the grid's size.
    """
    require_a_grid(grid)
    if not any(grid.flat):
        raise ValueError(ALL_MISSING)
    return json.dumps(grid.reshape(math.isqrt(grid.size), -1).tolist())
