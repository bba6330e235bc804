import json
import pickle

import numpy as np
import pandas as pd
import pytest
from conftest import MULTIPLE, SAMPLES, SOLVED, UNIQUE

import unica

NUMBERS = [1, 0, 0, 0, 0, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 2]
SQUARE = np.reshape(NUMBERS, (4, 4))
CHARACTERS = np.reshape(list(UNIQUE), (4, 4))


@pytest.mark.parametrize(
    "one",
    [
        UNIQUE,
        UNIQUE.encode(),
        "1 . . .\n. . 1 .\n. 3 . .\n. . . 2",
        {"size": 4, "box": [2, 2], "givens": UNIQUE},
        NUMBERS,
        SQUARE,
        SQUARE.tolist(),
        list(SQUARE),
        SQUARE.astype(float),
        SQUARE.astype(">i2"),
        np.asfortranarray(SQUARE),
        np.ma.masked_equal(np.where(SQUARE, SQUARE, 4), 4),
        pd.DataFrame(SQUARE),
        list(UNIQUE),
        CHARACTERS.tolist(),
        CHARACTERS,
        np.ma.masked_equal(SQUARE.astype(str), "0"),
        SQUARE.astype(str).tolist(),
        [[int(cell) or "." for cell in row] for row in SQUARE],
        [[str(cell) if cell else "" for cell in row] for row in SQUARE],
        [[str(cell) if cell else None for cell in row] for row in SQUARE],
    ],
)
def test_one_puzzle_gives_one_row(one):
    assert unica.check(one) == (UNIQUE, "unique", SOLVED, None, None)


@pytest.mark.parametrize(
    "convert",
    [
        lambda made: made,
        lambda made: list(made.puzzle),
        lambda made: iter(made.puzzle),
        lambda made: made.puzzle.astype(str),
        lambda made: pd.Series(made.puzzle, dtype="string"),
        lambda made: pd.Series(list(made.to_numpy("puzzle"))),
        lambda made: made.to_numpy("puzzle"),
        lambda made: made.to_numpy("puzzle").astype(np.int64).reshape(-1, 9, 9),
        lambda made: made.to_numpy("puzzle").tolist(),
        lambda made: pd.DataFrame(made.to_numpy("puzzle")),
        lambda made: [list(puzzle) for puzzle in made.puzzle],
        lambda made: made.to_numpy("puzzle").astype(str).reshape(-1, 9, 9).tolist(),
        lambda made: pd.Series([list(puzzle) for puzzle in made.puzzle]),
    ],
)
def test_many_puzzles_give_a_row_each(made, convert):
    results = unica.check(convert(made), engines="native")
    assert list(results.puzzle) == list(made.puzzle)
    assert list(results.solution) == list(made.solution)


def test_a_large_array_keeps_its_order_on_any_threads(made):
    order = np.random.default_rng(1).integers(len(made), size=5000)
    for threads in 1, 3:
        results = unica.solve(made.to_numpy("puzzle")[order], threads=threads)
        assert (results.to_numpy() == made.to_numpy()[order]).all()


@pytest.mark.parametrize("number", [10, -1, 257, 1.5, np.nan])
def test_a_number_that_is_no_value_is_named(number):
    array = np.zeros((1000, 81), type(number))
    array[700, 11] = number
    with pytest.raises(unica.PuzzleError, match=f"puzzle 700: r2c3 holds {number}") as caught:
        unica.check(array)
    assert pickle.loads(pickle.dumps(caught.value)).position == 700


@pytest.mark.parametrize(("entry", "cause"), [("123", "line 1"), (None, "missing"), (1234, "leading zeros")])
def test_a_bad_entry_is_named_by_its_label_or_kept(entry, cause):
    column = pd.Series([UNIQUE, entry], index=["a", "b"], dtype=object)
    with pytest.raises(unica.PuzzleError, match=rf"puzzle 1 \(index 'b'\): .*{cause}"):
        unica.check(column)
    kept = unica.check(column, errors="keep").to_pandas()
    assert kept["status"].to_dict() == {"a": "unique", "b": "unreadable"}
    assert cause in kept["reason"]["b"]


def test_what_could_be_read_in_two_ways_is_refused():
    square = np.tile(NUMBERS, (16, 1))
    with pytest.raises(ValueError, match="one grid or sixteen"):
        unica.check(square)
    assert list(unica.check(square, box=(2, 2)).status) == ["unique"] * 16
    assert unica.check(square, box=(4, 4)).status == "contradictory"
    with pytest.raises(ValueError, match="shape"):
        unica.check(np.zeros((5, 80)))
    with pytest.raises(TypeError, match="the column"):
        unica.check(pd.DataFrame({"puzzle": [UNIQUE]}))


@pytest.mark.parametrize(
    "options",
    [
        {"engines": "nope"},
        {"timeout": 0},
        {"threads": 0},
        {"variant": "nope"},
        {"box": (1, 4)},
        {"errors": "no"},
    ],
)
def test_a_wrong_option_raises(options):
    with pytest.raises(ValueError):
        unica.check(UNIQUE, **options)


def test_a_misspelt_option_raises():
    with pytest.raises(TypeError, match="variants"):
        unica.check(UNIQUE, variants="diagonal")


def test_a_puzzle_with_rules_keeps_them_when_it_is_passed_on():
    for path in sorted((SAMPLES / "variants").iterdir()):
        [verdict] = unica.check(unica.read(path), engines="auto")
        assert unica.check(verdict.puzzle, engines="auto") == verdict
        assert verdict.status == "unique" and "<svg" in verdict.solution._repr_svg_()
    ruled = unica.check(np.zeros((1, 16)), variant="diagonal")
    assert json.loads(ruled[0].puzzle)["rules"] == [{"type": "diagonal"}]
    assert unica.count(ruled)[0].solutions == 48
    with pytest.raises(ValueError, match="more than its givens"):
        ruled.to_numpy("puzzle")


def test_a_file_gives_its_records(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(f"id,puzzle,solution\na,{UNIQUE},{SOLVED}\nb,{MULTIPLE},\nc,12,\n")
    with pytest.raises(unica.PuzzleError, match=r"set\.csv, line 4"):
        unica.read(path)
    records = unica.read(path, errors="keep")
    assert records[:2] == [(UNIQUE, "a", SOLVED, None), (MULTIPLE, "b", None, None)]
    assert list(unica.check(records, errors="keep").status) == ["unique", "multiple", "unreadable"]
    with pytest.raises(FileNotFoundError, match="absent"):
        unica.read(tmp_path / "absent")


def test_results_go_into_a_data_frame():
    results = unica.count([UNIQUE, "." * 16], limit=100)
    expected = {"solutions": [1, 100], "exact": [True, False]}
    for frame in pd.DataFrame(results), results.to_pandas():
        assert frame[["solutions", "exact"]].to_dict("list") == expected
    assert results.solutions.sum() == 101 and results[-1].solutions == 100
    assert unica.check([]).to_pandas().shape == (0, 5)


def test_characters_that_could_be_one_grid_or_sixteen_need_a_box():
    rows = [list(UNIQUE)] * 16
    with pytest.raises(ValueError, match="one grid or sixteen"):
        unica.check(rows)
    assert list(unica.check(rows, box=(2, 2)).status) == ["unique"] * 16
    assert unica.check(rows, box=(4, 4)).status == "contradictory"


def test_characters_take_symbols_and_may_be_solutions():
    def letters(grid):
        return np.reshape(list(grid.translate(str.maketrans("1234", "WORD"))), (4, 4)).tolist()

    verdict = unica.check(letters(UNIQUE), solutions=letters(SOLVED), symbols="WORD")
    assert (verdict.puzzle, verdict.claimed) == (UNIQUE, "right")


def test_a_list_of_empty_entries_is_no_grid():
    assert list(unica.check([""] * 16, errors="keep").status) == ["unreadable"] * 16
    assert list(unica.check([UNIQUE] * 16, solutions=["?"] * 16).claimed) == ["unreadable"] * 16


def test_a_file_takes_every_reading_option_of_the_command(tmp_path):
    path = tmp_path / "input"
    path.write_text("puzzle,level\n1000001003000002,1\n1003000002,1\n")
    assert unica.read(path, box=(2, 2), pad_zeros=True)[1].puzzle == "......1..3.....2"
    path.write_text("9,9,9,9,9\n9,1,,,\n9,,,1,\n9,,3,,\n9,,,,2\n")
    assert unica.read(path, corner="B2", box=(2, 2))[0].puzzle == "1.....1..3.....2"
    path.write_text("1 24 23 34\n234 24 1 34\n24 3 14 14\n14 14 34 2\n")
    assert unica.read(path, input_format="sdx")[0].puzzle == "1.....1..3.....2"
    with pytest.raises(ValueError, match="no format called"):
        unica.read(path, input_format="pdf")


def test_a_one_hot_grid_is_not_taken_for_several():
    values = unica.Grid(UNIQUE).to_numpy()
    with pytest.raises(ValueError, match="one-hot"):
        unica.check(np.eye(5, dtype=int)[values][:, :, 1:])
    assert list(unica.check(np.stack([values] * 4)).status) == ["unique"] * 4
