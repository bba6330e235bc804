"""The values of NumPy, pandas, Arrow and their like as plain ones, with no mask or null lost.

`numpy.asarray` cannot be asked first: it drops a mask, and fills the nulls of an Arrow dictionary with
other entries. The other libraries are told by their methods, so that none has to be installed.
"""

import datetime
import enum
import json
import math
import os
import uuid
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

# Beyond this, a float has lost digits of the whole number that it stands for.
_LARGEST_EXACT_FLOAT = 2**53
# With its fraction of a second, a time has digits enough to pass for a damaged grid.
_LONGEST_TIME = len("2000-01-01 00:00:00")


def is_missing(value: object) -> bool:
    """Whether an unwrapped value is None, NaN, NA, NaT or masked."""
    if isinstance(value, float | Decimal):
        return math.isnan(value)
    return value is None or value is np.ma.masked or type(value).__name__ in ("NAType", "NaTType")


def unwrapped(value: Any) -> Any:
    """A list for a column, a NumPy array with any mask for an array, and a Python scalar for a scalar.

    The items of a list may still be wrapped.
    """
    if isinstance(value, str | list | tuple | dict) or value is np.ma.masked:
        return value
    if isinstance(value, bytearray):
        return bytes(value)
    order = getattr(getattr(value, "type", None), "permutation", None)
    if order and order != sorted(order):
        raise TypeError("these Arrow tensors are stored with their axes permuted; pass .to_numpy_ndarray()")
    if hasattr(value, "as_py"):
        return value.as_py()
    if hasattr(value, "to_pylist") and not _is_arrow_of_numbers(value):
        return value.to_pylist()
    if hasattr(value, "to_list") and getattr(value, "ndim", 1) == 1:
        return value.to_list()
    if hasattr(value, "isna") and hasattr(value, "tolist"):
        return value.tolist()
    if not hasattr(value, "__array__"):
        return value
    array = np.asanyarray(value)
    if array.ndim == 0:
        if np.ma.is_masked(array):
            return np.ma.masked
        return array.astype("M8[s]").item() if array.dtype.kind == "M" else array.item()
    return array if np.ma.isMaskedArray(array) else np.asarray(array)


def _is_arrow_of_numbers(column: Any) -> bool:
    """Whether it holds numbers or lists of them. NumPy gets those far faster, with NaN for a null."""
    kind: Any = getattr(column, "type", None)
    while str(kind).startswith(("list<", "large_list<", "fixed_size_list<")):
        kind = kind.value_type
    return str(kind).startswith(("int", "uint", "float", "double"))


def json_of(record: Mapping[Any, Any]) -> str:
    """Raises ValueError for a field that JSON has no sure way to say."""
    fields = _plain(record, "")
    # In Parquet, each record and each rule has the fields of all the others, as nulls.
    rules = fields.get("rules")
    if rules is None:
        fields.pop("rules", None)
    elif isinstance(rules, list):
        fields["rules"] = [_without_nulls(rule) if isinstance(rule, dict) else rule for rule in rules]
    return json.dumps(fields)


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _plain(value: Any, field: str) -> Any:
    value = unwrapped(value)
    if is_missing(value):
        return None
    match value:
        case enum.Enum():
            return _plain(value.value, field)
        case str() | bool():
            return value
        case bytes():
            return value.decode(errors="replace")
        case Integral():
            return int(value)
        case Real() | Decimal():
            return plain_number(float(value))
        case Mapping():
            return {
                str(_plain(name, field)): _plain(item, field or str(name)) for name, item in value.items()
            }
        case np.ndarray():
            return _plain(value.tolist(), field)
        case Sequence():
            return [_plain(item, field) for item in value]
        case datetime.date() | datetime.time() | datetime.timedelta():
            return str(value)[:_LONGEST_TIME]
        case uuid.UUID() | os.PathLike():
            return str(value)
    raise ValueError(
        f"the field {field!r} holds a {type(value).__name__}; make it text, a number or a list, or drop it"
    )


def plain_number(number: float) -> int | float | str:
    """One NaN turns a column of whole numbers into floats, so these are whole again."""
    if math.isinf(number):
        return str(number)
    return int(number) if number.is_integer() and abs(number) < _LARGEST_EXACT_FLOAT else number
