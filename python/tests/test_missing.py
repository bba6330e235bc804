"""Masks, nulls and the other values that come with arrays and tables."""

import datetime
import uuid
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import MULTIPLE, SOLVED, UNIQUE

import unica

FULL = np.array([*map(int, SOLVED)])
# Under its mask lies the solution, so a lost mask shows as another puzzle.
MASKED = np.ma.array(FULL, mask=[cell == "." for cell in UNIQUE])
NONES = MASKED.tolist()
NANS = np.array(NONES, float)


class Tensor:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


def square(cells):
    return [cells[start : start + 4] for start in range(0, 16, 4)]


GRIDS = {
    "masked": MASKED,
    "masked square": MASKED.reshape(4, 4),
    "masked objects": MASKED.astype(object),
    "masked rows": square(MASKED),
    "masked cells": list(MASKED),
    "masked NaN": np.ma.masked_invalid(NANS),
    "None": NONES,
    "None in rows": square(NONES),
    "None in objects": np.array(square(NONES), object),
    "NaN": NANS,
    "NA": [pd.NA if cell is None else cell for cell in NONES],
    "scalars": list(NANS.astype(np.float32)),
    "decimals": [Decimal(cell or "NaN") for cell in NONES],
    "nullable": pd.array(NONES, "Int8"),
    "categorical": pd.Categorical(NONES),
    "arrow": pa.array(NONES),
    "arrow dictionary": pa.array(NONES).dictionary_encode(),
    "arrow rows": pa.array(square(NONES)),
    "arrow rows of a dictionary": pa.ListArray.from_arrays(
        range(0, 17, 4), pa.array(NONES).dictionary_encode()
    ),
    "arrow scalar": pa.scalar(NONES),
    "array of arrays": np.asarray(pa.array(square(NONES))),
    "tensor": Tensor(MASKED.filled(0)),
    "masked tensor": Tensor(MASKED),
    "tensors": [Tensor(np.array(cell)) for cell in MASKED.filled(0)],
}


@pytest.mark.parametrize("name", GRIDS)
def test_a_missing_cell_is_a_blank_wherever_the_grid_stands(name):
    grid = GRIDS[name]
    assert unica.check(grid).puzzle == UNIQUE
    assert unica.check({"puzzle": grid}).puzzle == UNIQUE
    assert list(unica.check([grid, grid]).puzzle) == [UNIQUE] * 2
    assert list(unica.check([MULTIPLE, grid, None], errors="keep").puzzle) == [MULTIPLE, UNIQUE, None]
    assert unica.audit([UNIQUE], solutions=[grid], sample=0).wrong_solutions == 1
    assert unica.audit([{"puzzle": UNIQUE, "solution": grid}], sample=0).wrong_solutions == 1


@pytest.mark.parametrize("dtype", [float, object, "Int64", "category", "int64[pyarrow]"])
def test_a_table_of_cells_has_blanks(dtype):
    frame = pd.DataFrame([NONES] * 2).astype("Int64").astype(dtype)
    assert list(unica.check(frame).puzzle) == [UNIQUE] * 2
    assert unica.check(pd.DataFrame(square(NONES)).astype("Int64").astype(dtype)).puzzle == UNIQUE


def test_an_arrow_table_is_its_cells_or_refused():
    columns = [pa.array(column).dictionary_encode() for column in zip(*square(NONES), strict=True)]
    assert unica.check(pa.table(columns, names=[*"abcd"])).puzzle == UNIQUE
    for column in [UNIQUE], [NONES]:
        with pytest.raises(TypeError, match="the column"):
            unica.check(pa.table({"puzzle": column}))


COLUMNS = {
    "masked": lambda text: np.ma.array([text] * 3, mask=[0, 1, 0]),
    "masked rows": lambda text: np.ma.array([cells_of(text)] * 3, mask=[[0] * 16, [1] * 16, [0] * 16]),
    "NaN rows": lambda text: pd.DataFrame([cells_of(text), [np.nan] * 16, cells_of(text)]),
    "NaN": lambda text: [text, np.float32("nan"), text],
    "NaT": lambda text: [text, pd.NaT, text],
    "bytes": lambda text: [text.encode(), None, bytearray(text.encode())],
    "scalars": lambda text: list(pa.array([text, None, text])),
    "binary": lambda text: pa.array([text, None, text], pa.binary()),
    "dictionary": lambda text: dictionary_of(text),
    "chunks": lambda text: pa.chunked_array([dictionary_of(text)[:2], dictionary_of(text)[2:]]),
    "arrow-backed": lambda text: pd.Series(pd.arrays.ArrowExtensionArray(dictionary_of(text))),
    "arrow-backed array": lambda text: pd.arrays.ArrowExtensionArray(dictionary_of(text)),
    "categorical": lambda text: pd.Series([text, None, text], dtype="category"),
    "index": lambda text: pd.CategoricalIndex([text, None, text]),
    "nullable": lambda text: pd.array([text, None, text], "string"),
    "lists": lambda text: pa.array([cells_of(text), None, cells_of(text)]),
    "fixed lists": lambda text: pa.array([None, cells_of(text)] * 2, pa.list_(pa.int8(), 16))[1:],
    "squares": lambda text: pa.chunked_array([[square(cells_of(text)), None], [square(cells_of(text))]]),
}


def cells_of(text):
    return [*map(int, text.replace(".", "0"))]


def dictionary_of(text):
    return pa.array([text, None, text]).dictionary_encode()


@pytest.mark.parametrize("name", COLUMNS)
def test_a_missing_entry_stays_missing(name):
    column = COLUMNS[name]
    assert list(unica.check(column(UNIQUE), errors="keep").puzzle) == [UNIQUE, None, UNIQUE]
    with pytest.raises(unica.PuzzleError, match=r"puzzle 1.*missing"):
        unica.check(column(UNIQUE))
    audit = unica.audit([UNIQUE] * 3, solutions=column(SOLVED[::-1]), sample=0)
    assert [one.position for one in audit.offenders if "wrong-solution" in one.faults] == [0, 2]


@pytest.mark.parametrize("none", [[None] * 16, np.full(16, np.nan), pa.nulls(16)])
def test_as_many_missing_claims_as_a_grid_has_cells_are_no_grid(none):
    assert unica.audit([UNIQUE] * 16, solutions=none, sample=0).wrong_solutions == 0


def test_a_square_of_missing_cells_is_the_empty_grid():
    assert unica.count(square([None] * 16)).solutions == 288
    assert unica.count(np.ma.masked_all(16)).solutions == 288


def test_small_solutions_may_be_numbers_beside_nan():
    solutions = pd.Series([int(SOLVED), None, int(SOLVED[::-1])])
    assert unica.audit([UNIQUE] * 3, solutions=solutions, sample=0).wrong_solutions == 1


def test_arrow_tensors_are_not_read_transposed():
    grids = np.array([MASKED.filled(0).reshape(4, 4)] * 2)
    assert unica.check(pa.FixedShapeTensorArray.from_numpy_ndarray(grids))[0].puzzle == UNIQUE
    with pytest.raises(TypeError, match="permuted"):
        unica.check(pa.FixedShapeTensorArray.from_numpy_ndarray(grids.swapaxes(1, 2)))


def test_a_doubtful_zero_is_refused():
    short_row = [*cells_of(UNIQUE)[:-1], None]
    with pytest.raises(unica.PuzzleError, match=r"r4c4 holds nan.*fillna"):
        unica.check(short_row)
    with pytest.raises(unica.PuzzleError, match="a blank or a value"):
        unica.check(MASKED - 1)
    without_last = np.ma.array(cells_of(UNIQUE), mask=np.arange(16) == 15)
    assert unica.check(without_last).puzzle == UNIQUE[:-1] + "."


def test_a_bad_grid_of_an_array_is_kept():
    grids = np.array([FULL, FULL + 1])
    assert list(unica.check(grids, errors="keep").status) == ["unique", "unreadable"]
    assert unica.audit([UNIQUE] * 2, solutions=grids, sample=0).wrong_solutions == 1


def test_numbers_are_never_read_in_other_symbols():
    for puzzles, solutions in ([FULL, UNIQUE], None), (FULL[None], [None]), ([UNIQUE], [FULL]):
        with pytest.raises(TypeError, match="for text"):
            unica.audit(puzzles, solutions=solutions, symbols="0-3")


def test_claims_that_could_be_paired_in_two_ways_are_refused(made):
    frame = made.to_pandas()
    with pytest.raises(ValueError, match="different orders"):
        unica.audit(frame["puzzle"], solutions=frame["solution"][::-1])
    with pytest.raises(TypeError, match="column `solution`"):
        unica.audit(made, solutions=made)
    with pytest.raises(TypeError, match="whole rows"):
        unica.audit(made[:3])


@pytest.mark.parametrize(
    "value",
    [
        np.nan,
        np.inf,
        pd.NA,
        pd.NaT,
        np.datetime64("NaT"),
        np.ma.masked,
        np.int8(3),
        np.bool_(True),
        b"\xff\xd8",
        Decimal("7.2"),
        datetime.date(2024, 1, 2),
        pd.Timestamp("2024-01-02 03:04:05.123456789", tz="UTC"),
        np.datetime64("2024-01-02T03:04:05.123456789"),
        pd.Timedelta(seconds=3),
        uuid.UUID("9f1c2b7e-5d3a-4c8f-b6e0-a1d4f7c92e5b"),
    ],
    ids=repr,
)
def test_a_record_may_hold_any_ordinary_value(value):
    assert unica.check({"id": value, "puzzle": UNIQUE.encode()}).status == "unique"


@pytest.mark.parametrize("none", [np.nan, pd.NA, pd.NaT, np.ma.masked], ids=repr)
def test_a_missing_field_claims_nothing(none):
    audit = unica.audit([{"puzzle": UNIQUE, "solution": none, "variant": none}], sample=0)
    assert audit.offenders == []


def test_a_field_of_an_unknown_type_is_named():
    with pytest.raises(unica.PuzzleError, match="'rules' holds a set"):
        unica.check({"puzzle": UNIQUE, "rules": {"diagonal"}})


def test_specs_keep_their_rules_through_parquet(tmp_path):
    spec = {"version": 1, "size": 4, "box": [2, 2], "givens": "." * 16}
    cage = {"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}
    specs = [{**spec, "rules": [{"type": "diagonal"}]}, {**spec, "rules": [cage]}, spec]
    pq.write_table(pa.Table.from_pylist(specs), tmp_path / "specs.parquet")
    frame, table = pd.read_parquet(tmp_path / "specs.parquet"), pq.read_table(tmp_path / "specs.parquet")
    for given in frame.to_dict("records"), table.to_pylist(), table.to_struct_array():
        assert list(unica.count(given).solutions) == [48, 48, 288]
