import pickle

import pandas as pd
import pytest
from conftest import MULTIPLE, SAMPLES, UNIQUE

import unica


def copied(results):
    return pickle.loads(pickle.dumps(results))


def test_records_give_the_same_outcomes(records):
    copy = copied(copied(records))
    assert list(copy) == list(records)
    assert list(unica.check(copy, errors="keep")) == list(unica.check(records, errors="keep"))
    audit, expected = unica.audit(copy, sample=0), unica.audit(records, sample=0)
    assert (audit, audit.summary, audit.wrong_solutions) == (expected, expected.summary, 2)
    with pytest.raises(unica.PuzzleError, match=r"puzzle 4: .*set\.jsonl, line 5"):
        unica.check(copy)


@pytest.mark.parametrize("path", sorted((SAMPLES / "variants").iterdir()), ids=lambda path: path.name)
def test_a_variant_is_the_same_puzzle(path):
    records = unica.read(path)
    assert list(copied(records)) == list(records)


@pytest.mark.parametrize("job", ["check", "count", "diagnose", "explain", "rate", "canon"])
def test_results_keep_their_rows_and_index(job):
    results = getattr(unica, job)(pd.Series([UNIQUE, None, MULTIPLE], index=[*"abc"]), errors="keep")
    copy = copied(copied(results))
    assert isinstance(copy, unica.Results) and list(copy) == list(results)
    pd.testing.assert_frame_equal(copy.to_pandas(), results.to_pandas())


def test_generated_puzzles_can_be_passed_on(made):
    assert (unica.solve(copied(made)).to_numpy() == copied(made).to_numpy()).all()


def test_unusual_boxes_are_passed_on(records):
    verdicts = unica.check(records, errors="keep")
    assert list(unica.check(copied(verdicts), errors="keep").status) == list(verdicts.status)
    [one] = unica.generate(seed=1, box=(3, 2))
    assert unica.check(one.puzzle).solution == one.solution
    boxes = one.solution.to_numpy().reshape(2, 3, 3, 2).swapaxes(1, 2).reshape(6, 6)
    assert all(len(set(box)) == 6 for box in boxes)
