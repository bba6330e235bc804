import pandas as pd
import pytest
from conftest import MULTIPLE, SOLVED, UNIQUE

import unica


@pytest.mark.parametrize("names", [("puzzle", "solution"), ("quizzes", "solutions"), ("Question", "Answer")])
@pytest.mark.parametrize("index", [[0, 1], ["first", "second"]])
def test_a_row_is_one_record(names, index):
    table = pd.DataFrame([[UNIQUE, SOLVED], [MULTIPLE, SOLVED]], index, names)
    assert unica.check(table.iloc[0]) == (UNIQUE, "unique", SOLVED, None, None)
    assert unica.check(table.iloc[0], grade=True).claimed == "right"
    assert unica.audit(table.iloc[0], sample=0).puzzles == 1
    rows = (row for _, row in table.iterrows())
    assert list(unica.check(rows, grade=True).claimed) == ["right", "wrong"]


def test_a_row_keeps_its_rules():
    spec = {"version": 1, "size": 4, "box": [2, 2], "givens": "." * 16, "rules": [{"type": "diagonal"}]}
    assert unica.count(pd.DataFrame([spec]).iloc[0]).solutions == 48


def test_a_row_with_unknown_names_needs_its_column_named():
    row = pd.DataFrame({"q": [UNIQUE], "a": [SOLVED]}).iloc[0]
    with pytest.raises(TypeError, match="a row or a column"):
        unica.check(row)
    assert unica.check(row, column="q").puzzle == UNIQUE
    assert list(unica.check([row, row], column="q").puzzle) == [UNIQUE] * 2


@pytest.mark.parametrize(("index", "name"), [(["puzzle", "puzzle"], 0), (["puzzle", "solution"], "Sudoku")])
def test_what_could_be_a_row_or_a_column_is_refused(index, name):
    with pytest.raises(TypeError, match="a row or a column"):
        unica.check(pd.Series([UNIQUE, SOLVED], index, name=name))


@pytest.mark.parametrize(("index", "name"), [(["a", "b"], None), (["puzzle 1", "puzzle 2"], "puzzle")])
def test_a_column_with_labels_stays_a_column(index, name):
    frame = unica.check(pd.Series([UNIQUE, MULTIPLE], index, name=name)).to_pandas()
    assert frame["status"].to_dict() == dict(zip(index, ["unique", "multiple"], strict=True))
