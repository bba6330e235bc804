import json
import pickle

import pandas as pd
import pytest
from conftest import MULTIPLE, ROOT, SAMPLES, SOLVED, UNIQUE, command
from pysat.solvers import Minisat22

import unica

NEEDED = {
    "minimise": {"seed": 1},
    "shuffle": {"seed": 1, "copies": 2},
    "generate": {"seed": 1, "count": 2, "method": "controlled-bias"},
}


@pytest.mark.parametrize(("job", "columns"), unica.jobs().items())
def test_every_job_gives_the_commands_rows(job, columns, made, tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(
        f"id,puzzle,solution\na,{UNIQUE},{SOLVED}\nb,{MULTIPLE},\nc,11{'.' * 14},\nd,{made[0].puzzle},\n"
    )
    inputs, options = [] if job == "generate" else [path], NEEDED.get(job, {})
    flags = [f"--{name}={value}" for name, value in options.items()]
    lines = command(
        job, *inputs, *flags, "--format=jsonl", "--columns", ",".join(columns)
    ).stdout.splitlines()
    rows = [row._asdict() for row in unica.run(job, *inputs, columns=columns, **options)]
    for row in rows:
        if "steps" in row:
            row["steps"] = [step._asdict() for step in row["steps"]]
    # A list that does not apply is empty in Python.
    expected = [json.loads(line) for line in lines]
    plain = [
        {name: None if value == [] and own[name] is None else value for name, value in row.items()}
        for row, own in zip(json.loads(json.dumps(rows)), expected, strict=True)
    ]
    assert rows and plain == expected


def test_any_column_can_be_named_and_its_rows_are_typed_and_pickled():
    row = unica.check(UNIQUE, columns="status, rules_level,clues,solution,spec")
    assert row[:4] == (
        "unique",
        command("check", UNIQUE, "--columns=rules_level").stdout.split()[1],
        4,
        SOLVED,
    )
    assert row.spec["box"] == [2, 2] and row.solution.to_numpy().shape == (4, 4)
    results = unica.check(pd.Series([UNIQUE, MULTIPLE], index=["x", "y"]), columns=["index", "agree"])
    assert results.to_pandas().to_dict("index") == {
        "x": {"index": 1, "agree": True},
        "y": {"index": 2, "agree": True},
    }
    assert pickle.loads(pickle.dumps(row)) == row and list(pickle.loads(pickle.dumps(results))) == list(
        results
    )


def test_a_formula_goes_through_pysat_and_back():
    for options in ({}, {"encoding": "sequential"}, {"encoding": "extended", "reduce": True}):
        cnf = unica.encode(UNIQUE, **options)
        with Minisat22(bootstrap_with=cnf.clauses) as solver:
            assert solver.solve() and cnf.decode(solver.get_model()) == SOLVED
            assert cnf.variables[1, 2, 4] in solver.get_model()
        with Minisat22(bootstrap_with=unica.encode(UNIQUE, block=SOLVED, **options).clauses) as solver:
            assert not solver.solve()
    assert unica.encode(UNIQUE).to_dimacs() == command("encode", UNIQUE).stdout
    with pytest.raises(unica.RejectedError):
        unica.encode(UNIQUE).decode([1, 2])


def test_certificates_are_written_checked_and_rejected_when_changed(tmp_path):
    assert list(unica.prove([UNIQUE, MULTIPLE], tmp_path).status) == ["unique", "multiple"]
    assert [(row.status, row.puzzle) for row in unica.verify(tmp_path)] == [
        ("unique", UNIQUE),
        ("multiple", MULTIPLE),
    ]
    with pytest.raises(unica.OptionError, match="already there"):
        unica.prove(UNIQUE, tmp_path)
    (tmp_path / "1/formula.cnf").write_text("p cnf 1 2\n1 0\n-1 0\n")
    with pytest.raises(unica.RejectedError):
        unica.verify(tmp_path)
    assert list(unica.verify(tmp_path, errors="keep").accepted) == [False, True]


def test_missing_certificates_raise_unless_they_are_kept_as_rows(tmp_path):
    with pytest.raises(unica.StoppedError, match="no certificate for 1"):
        unica.prove([UNIQUE, MULTIPLE], tmp_path, timeout=1e-9)
    kept = unica.prove([UNIQUE, MULTIPLE], tmp_path, timeout=1e-9, errors="keep")
    assert list(kept.certificate) == [None, None]
    unica.prove([UNIQUE, MULTIPLE], tmp_path, resume=True)
    assert list(unica.verify(tmp_path).accepted) == [True, True]
    (tmp_path / "2/certificate.json").unlink()
    (tmp_path / "2").rmdir()
    with pytest.raises(unica.RejectedError, match="no certificate for 2"):
        unica.verify(tmp_path)
    assert list(unica.verify(tmp_path, errors="keep").accepted) == [True, False]


def test_a_bundle_is_tied_to_its_puzzles_and_expands(tmp_path):
    bundle, puzzles = tmp_path / "proofs.jsonl", [UNIQUE, "." * 16]
    assert unica.prove(puzzles, bundle, bundle=True, count=True)[1].certificate == f"{bundle}#2"
    assert list(unica.verify(bundle, puzzles=puzzles).status) == ["unique", "multiple"]
    assert [tuple(row) for row in unica.verify(bundle, columns="count")] == [(1,), (288,)]
    with pytest.raises(unica.RejectedError, match="another puzzle than record 1"):
        unica.verify(bundle, puzzles=puzzles[::-1])
    assert unica.expand(bundle, 2, tmp_path / "second", proof="lrat") == "multiple"
    assert (tmp_path / "second/proof.lrat").exists() and unica.verify(tmp_path / "second")[0].accepted
    with pytest.raises(unica.Refusal, match="left as it was"):
        unica.prove(puzzles, bundle, bundle=True, timeout=1e-9)
    (tmp_path / "long.partial").write_text("hours of work")
    with pytest.raises(unica.OptionError, match="unfinished run"):
        unica.prove(puzzles, tmp_path / "long", bundle=True)
    (tmp_path / "own.txt").write_text(UNIQUE)
    with pytest.raises(unica.OptionError, match="is no bundle"):
        unica.prove(tmp_path / "own.txt", tmp_path / "own.txt", bundle=True)


def test_an_estimate_has_an_interval_and_may_be_beyond_a_float():
    row = unica.count("." * 81, estimate=True, seed=1, samples=4000)
    assert row.low < row.estimate < row.high and row.estimate == pytest.approx(6.671e21, rel=0.2)
    assert unica.count([UNIQUE], estimate=True).to_pandas()["estimate"].tolist() == [1.0]
    assert unica.count("." * 625, variant="latin", estimate=True, samples=400).estimate > 10**309


def test_minimised_and_shuffled_puzzles_keep_what_they_should():
    minimal = unica.minimise(SOLVED, seed=1)
    assert unica.diagnose(minimal.puzzle).redundant == () and len(minimal.removed) == 16 - minimal.clues
    cage = ".Shape~4x4.~R1C1_1~R2C3_1~R3C2_3~R4C4_2.Cage~{}~R1C1~R1C2"
    assert unica.diagnose(cage.format(5)).redundant_rules == (1,)
    assert unica.diagnose(cage.format(3)).mending_rules == (1,)
    images = unica.shuffle(
        pd.Series([UNIQUE, UNIQUE], index=["x", "y"]), solutions=[SOLVED, None], seed=1, copies=2
    )
    assert list(images.to_pandas().index) == ["x", "x", "y", "y"]
    assert list(images.solution) == [*unica.check(images).solution[:2], None, None]
    assert set(unica.canon(images).form) == {unica.canon(UNIQUE)}
    with pytest.raises(unica.Refusal, match="rules beyond houses"):
        unica.shuffle(SAMPLES / "variants/killer.json", seed=1)


def test_cells_and_deductions_are_strings_with_parts():
    repair = unica.diagnose(unica.read(SAMPLES / "miscopied.txt"))[0].repairs[0]
    assert (repair, repair.cell.row, repair.cell.column, repair.value) == ("r4c2=6", 4, 2, 6)
    placed = [one for step in unica.explain(UNIQUE).steps for one in step.placements]
    assert placed and all(int(SOLVED[4 * one.cell.row + one.cell.column - 5]) == one.value for one in placed)
    assert unica.diagnose("11" + "." * 14).clashes[0][1].column == 2


def test_errors_have_types():
    with pytest.raises(unica.ImpossibleError):
        unica.generate(seed=1, givens=16)
    with pytest.raises(unica.StoppedError):
        unica.generate(seed=1, givens=17, timeout=0.05)
    with pytest.raises(unica.OptionError, match="--limit 0"):
        unica.count(UNIQUE, limit=0)
    with pytest.raises(TypeError, match="limits"):
        unica.count(UNIQUE, limits=1)


def test_a_manifest_runs(tmp_path):
    rows = unica.experiment(ROOT / "experiments/sat-and-rules.toml", tmp_path, first=3)
    assert {row["instances"] for row in rows} == {"3"} and (tmp_path / "report.html").exists()
