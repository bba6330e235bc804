import csv
import doctest
import io
import itertools
import json
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from conftest import EASTER_MONSTER, MULTIPLE, ROOT, SAMPLES, SOLVED, UNIQUE, command

import unica

NO_SOLUTION = "12.....3...4...."


def test_solve_tells_no_solution_from_no_time():
    assert unica.solve(UNIQUE) == SOLVED
    assert unica.solve(UNIQUE).to_numpy().tolist()[0] == [1, 4, 2, 3]
    assert unica.solve(NO_SOLUTION) is None
    with pytest.raises(TimeoutError):
        unica.solve(EASTER_MONSTER, engine="brute", timeout=0.01)


def test_solutions_are_lazy_complete_and_never_cut_short_in_silence():
    assert len(set(unica.solutions("." * 16))) == 288
    assert len(set(itertools.islice(unica.solutions("." * 81), 1000))) == 1000
    with pytest.raises(TimeoutError):
        list(unica.solutions("." * 81, timeout=0.05))


def test_the_repairs_of_a_diagnosis_mend_the_puzzle():
    [found] = unica.diagnose(unica.read(SAMPLES / "miscopied.txt"))
    assert found.status == "inconsistent" and found.complete
    assert unica.solve(found.core) is None
    grid, edit = found.puzzle.to_numpy(), found.repairs[0]
    grid[int(edit[1]) - 1, int(edit[3]) - 1] = int(edit[5].replace(".", "0"))
    assert unica.check(grid).status == "unique"
    assert unica.diagnose("11..............").clashes == (("r1c1", "r1c2"),)


def test_an_explanation_places_the_solution():
    path = unica.explain(UNIQUE)
    placed = sorted(placement for step in path.steps for placement in step.placements)
    assert [placement[-1] for placement in placed] == [
        s for s, u in zip(SOLVED, UNIQUE, strict=True) if u == "."
    ]
    assert (path.outcome, unica.explain(UNIQUE, techniques="x-wing").outcome) == ("solved", "stuck")


def test_generate_rate_and_canon_agree_with_the_command_line(made):
    assert command("generate", "-n", 40, "--seed", 1).stdout.split() == list(made.puzzle)
    some = list(made.puzzle[:8])
    rows = csv.DictReader(io.StringIO(command("rate", *some, "--columns", "ser,w").stdout))
    ratings = unica.rate(some, scales="ser,w")
    assert [(float(row["ser"]), float(row["w"])) for row in rows] == [(one.ser, one.w) for one in ratings]
    assert command("canon", *some).stdout.split() == list(unica.canon(some).form)
    assert unica.canon(made[0].puzzle.to_numpy().T) == unica.canon(made[0].puzzle)


def test_a_bound_is_not_given_as_a_rating():
    rating = unica.rate(EASTER_MONSTER, timeout=0.2)
    assert rating.ser is None and "ser >= " in rating.reason
    assert unica.rate(MULTIPLE).reason == "it has several solutions"


def test_generate_takes_wishes_and_refuses_impossible_ones():
    [one] = unica.generate(seed=2, box=(2, 3), symmetry="central", givens=(12, 14), variant="diagonal")
    given = np.array([cell != "." for cell in json.loads(one.puzzle)["givens"]])
    assert 12 <= given.sum() <= 14 and (given == given[::-1]).all()
    assert unica.check(one.puzzle).solution == one.solution
    with pytest.raises(ValueError, match="17"):
        unica.generate(seed=1, givens=16)


def test_audit_finds_each_fault(made, tmp_path):
    a, b = made[0], made[1]
    turned = a.puzzle.to_numpy().T
    puzzles = [a.puzzle, turned, a.puzzle, b.puzzle, MULTIPLE, "oops"]
    claims = [a.solution, None, a.solution, a.solution, None, None]
    audit = unica.audit(puzzles, solutions=claims, against=[b.puzzle.to_numpy()[::-1]])
    assert audit.offenders == [
        (1, ("equivalent",), 0, None, None),
        (2, ("exact-duplicate",), 0, None, None),
        (3, ("wrong-solution", "overlap"), None, 0, None),
        (4, ("multiple",), None, None, None),
        (5, ("unreadable",), None, None, None),
    ]
    for figure in (
        "puzzles",
        "wrong_solutions",
        "duplicates",
        "exact_duplicates",
        "overlap",
        "shared_solutions",
    ):
        assert getattr(audit, figure) == audit.summary[figure]
    assert audit.statuses == {status: audit.summary[status] for status in audit.statuses}
    assert unica.audit(str(SAMPLES / "puzzles.txt")).statuses["unreadable"] == 1


def test_other_threads_run_meanwhile():
    counting = threading.Thread(target=lambda: unica.count("." * 81, timeout=1, threads=1))
    counting.start()
    naps = 0
    while counting.is_alive():
        time.sleep(0.001)
        naps += 1
    assert naps > 20


@pytest.mark.parametrize(
    "call",
    [
        "unica.count('.' * 81)",
        f"next(unica.solutions({EASTER_MONSTER!r}, engine='brute'))",
        f"unica.rate([{EASTER_MONSTER!r}] * 1000)",
        "unica.generate(seed=1, givens=17, timeout=1e6)",
    ],
)
def test_ctrl_c_stops_the_work(call):
    script = f"""
import signal, threading, unica
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, lambda: print(flush=True)).start()
try:
    {call}
except KeyboardInterrupt:
    print(unica.check({UNIQUE!r}).status)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        try:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=120)[0] == "unique\n"
        finally:
            child.kill()


def test_the_examples_of_the_manual_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs/python.md").read_text().replace("```", "")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    outcome = runner.run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert outcome.attempted > 5 and not outcome.failed


def test_difficulty_is_a_word_for_any_rules():
    made = unica.generate(2, seed=1, killer=True, difficulty="medium")
    frame = unica.difficulty(made).to_pandas()
    assert list(frame["difficulty"]) == ["medium"] * 2 and frame["technique"].notna().all()
    assert unica.difficulty(EASTER_MONSTER)[2:4] == ("extreme", "forcing")
    assert unica.difficulty(MULTIPLE)[2:] == (None, None, "it has several solutions")
    with pytest.raises(unica.ImpossibleError, match="4x4"):
        unica.generate(seed=1, size=4, difficulty="extreme")
