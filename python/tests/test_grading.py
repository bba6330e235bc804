import csv
import io

import pandas as pd
from conftest import MULTIPLE, SAMPLES, SOLVED, UNIQUE, command

import unica

GRADE = ["claimed", "correct_cells", "claimed_reason"]


def test_grades_are_those_of_the_command():
    path = SAMPLES / "answers.csv"
    expected = list(csv.reader(io.StringIO(command("check", path, "--columns", ",".join(GRADE)).stdout)))[1:]
    assert [row[0] for row in expected] == ["right", "wrong", "wrong", "unreadable"]
    table = pd.read_csv(path, dtype=str)
    for results in (
        unica.check(path, grade=True),
        unica.check(unica.read(path), grade=True, engines="native"),
        unica.check(table["puzzle"], solutions=table["answer"]),
        unica.check(table.to_dict("records"), grade=True),
    ):
        assert [["" if field is None else str(field) for field in row[-3:]] for row in results] == expected


def test_the_columns_of_a_grade_come_only_on_request(records):
    plain, graded = (unica.check(records, grade=grade, errors="keep").to_pandas() for grade in (False, True))
    assert list(graded.columns) == [*plain.columns, *GRADE]
    assert list(graded["claimed"].fillna("")) == ["right", "wrong", "unreadable", "", "", "", ""]


def test_one_solution_is_graded():
    assert unica.check(UNIQUE, solutions=SOLVED)[-3:] == ("right", 16, None)
    assert unica.check(MULTIPLE, solutions=unica.solve(MULTIPLE)).claimed == "one-of-many"


def test_an_audit_finds_a_solution_of_the_other_collection():
    audit = unica.audit(["14" + UNIQUE[2:]], against=[MULTIPLE, UNIQUE], sample=0)
    assert (audit.overlap, audit.solution_overlap, audit.summary["solution_overlap"]) == (0, 1, 1)
    assert audit.solution_sharers == [(0, ("solution-overlap",), None, 1, None)]
    assert len(audit.offenders) == audit.summary["offenders"] == 0
