import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import MULTIPLE, SOLVED, UNIQUE, command
from distributed import Client, LocalCluster, WorkerPlugin

import unica
import unica.dask


@contextmanager
def cluster():
    """A scheduler and two worker processes on loopback. Nothing restarts a worker that dies."""
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as scheduler,
        Client(scheduler) as client,
    ):
        start = [sys.executable, "-m", "dask", "worker", scheduler.scheduler_address, "--host=127.0.0.1"]
        options = ["--no-nanny", "--nthreads=1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        workers = [subprocess.Popen(start + options) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=300)
            yield client, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


@pytest.fixture(scope="module")
def client():
    with cluster() as (client, _):
        yield client


@contextmanager
def losing_a_worker(marker, task):
    """The first worker to have finished one such task is killed as it starts another."""

    class Killer(WorkerPlugin):
        has_finished_one = False

        def transition(self, key, start, finish, **_):
            if task in str(key) and start == "executing":
                self.has_finished_one = True
            elif task in str(key) and finish == "executing" and self.has_finished_one:
                try:
                    marker.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

    with cluster() as (client, workers):
        client.register_plugin(Killer())
        yield
        assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL}


@pytest.fixture(scope="module")
def collection(made):
    """Puzzles and claimed solutions with every fault, far apart."""
    puzzles, solutions = made.to_numpy("puzzle").reshape(-1, 9, 9), made.to_numpy().reshape(-1, 9, 9)
    easier = np.where(np.arange(9) < 4, solutions, puzzles)
    entries = [
        *made.puzzle,
        MULTIPLE,
        "oops",
        None,
        *puzzles[:9].mT,
        *made.puzzle[5:12],
        *easier[20:26],
        *easier[30:33].mT,
    ]
    texts = unica.check(entries, engines="native", errors="keep").puzzle
    frame = pd.DataFrame(
        {"puzzle": texts, "solution": [*made.solution, *made.solution][: len(texts)]}, dtype="string"
    )
    return frame.sample(frac=1, random_state=1, ignore_index=True)


@pytest.mark.parametrize("job", ["check", "count", "rate", "canon"])
def test_rows_are_those_of_one_process(client, collection, job):
    expected = getattr(unica, job)(collection["puzzle"], errors="keep").to_pandas()
    for given in collection["puzzle"], dd.from_pandas(collection, npartitions=5)["puzzle"]:
        frame = getattr(unica.dask, job)(given, errors="keep", partition_size=9)
        pd.testing.assert_frame_equal(frame.compute(), expected)


def test_a_bad_record_is_named_by_its_index(client):
    column = pd.Series([MULTIPLE] * 3 + ["oops"])
    for given in column, dd.from_pandas(column, npartitions=2):
        with pytest.raises(unica.PuzzleError, match="index 3"):
            unica.dask.check(given, partition_size=2).compute()


def test_records_keep_their_rules_and_claims(client, records):
    for job in "check", "canon":
        frame = getattr(unica.dask, job)(records, errors="keep", partition_size=3).compute()
        pd.testing.assert_frame_equal(frame, getattr(unica, job)(records, errors="keep").to_pandas())
    expected = unica.audit(records, against=records, sample=0)
    assert expected.wrong_solutions == 2
    assert unica.dask.audit(records, against=records, partition_size=3) == expected
    with pytest.raises(TypeError, match="read already"):
        unica.dask.check(records, variant="diagonal")


def test_options_are_applied_once(client, tmp_path):
    path = tmp_path / "empty.txt"
    path.write_text("." * 16)
    for given, options in [
        (unica.read(path, variant="diagonal"), {}),
        (path, {"variant": "diagonal"}),
        (np.zeros((1, 16)), {"variant": "diagonal"}),
    ]:
        assert list(unica.dask.count(given, **options).compute()["solutions"]) == [48]


def test_dicts_that_dask_has_printed_are_refused(client):
    column = pd.Series([{"size": 4, "box": [2, 2], "givens": "." * 16, "rules": [{"type": "diagonal"}]}])
    with pytest.raises(TypeError, match="printouts"):
        unica.dask.count(dd.from_pandas(column)).compute()
    with pytest.raises(TypeError, match="printouts"):
        unica.dask.audit(dd.from_pandas(column))
    with dask.config.set({"dataframe.convert-string": False}):
        whole = dd.from_pandas(column)
    for given in column, whole:
        assert list(unica.dask.count(given).compute()["solutions"]) == [48]


def test_lists_with_nulls_are_read_from_parquet(client, tmp_path):
    cells = [None if cell == "." else int(cell) for cell in UNIQUE]
    solved = list(map(int, SOLVED))
    table = pa.table({"puzzle": [cells, None, cells], "solution": [solved, None, solved[::-1]]})
    pq.write_table(table, tmp_path / "set.parquet")
    data = dd.read_parquet(tmp_path / "set.parquet")
    statuses = unica.dask.check(data["puzzle"], errors="keep").compute()["status"]
    assert list(statuses) == ["unique", "unreadable", "unique"]
    expected = unica.audit(table["puzzle"], solutions=table["solution"], sample=0)
    assert expected.wrong_solutions == 1
    assert unica.dask.audit(data["puzzle"], solutions=data["solution"]) == expected


def test_rating_survives_the_loss_of_a_worker(made, tmp_path):
    with losing_a_worker(tmp_path / "killed", "on_partition"):
        frame = unica.dask.rate(made.to_numpy("puzzle"), partition_size=4).compute()
    pd.testing.assert_frame_equal(frame, unica.rate(made).to_pandas())


@pytest.mark.parametrize("task", ["keyed", "offenders"])
def test_an_audit_survives_the_loss_of_a_worker(made, collection, tmp_path, task):
    others = made.to_numpy("puzzle")[:4].reshape(-1, 9, 9)[:, ::-1]
    expected = unica.audit(collection["puzzle"], solutions=collection["solution"], against=others, sample=0)
    faulty = [*expected.offenders, *expected.solution_sharers]
    assert len({fault for offender in faulty for fault in offender.faults}) == 8
    frame = dd.from_pandas(collection, npartitions=6)
    with losing_a_worker(tmp_path / "killed", task):
        assert unica.dask.audit(frame["puzzle"], solutions=frame["solution"], against=others) == expected


def test_solutions_of_the_other_collection_are_found_across_partitions(client, made, collection):
    puzzles, solutions, others = collection["puzzle"], collection["solution"], list(made.puzzle[18:35])
    expected = unica.audit(puzzles, solutions=solutions, against=others, sample=0)
    assert (expected.overlap, expected.solution_overlap) == (17, 9)
    assert unica.dask.audit(puzzles, solutions=solutions, against=others, partition_size=7) == expected


def test_the_solutions_that_records_bring_are_graded(client, records):
    options = {"grade": True, "errors": "keep"}
    frame = unica.dask.check(records, partition_size=3, **options).compute()
    pd.testing.assert_frame_equal(frame, unica.check(records, **options).to_pandas())
    with pytest.raises(TypeError, match="grade=True"):
        unica.dask.check([UNIQUE], solutions=[SOLVED])


def test_generating_survives_the_loss_of_a_worker(made, tmp_path):
    with losing_a_worker(tmp_path / "killed", "stretch"):
        frame = unica.dask.generate(40, seed=1, partition_size=5)
    pd.testing.assert_frame_equal(frame, made.to_pandas())


def test_repeats_are_dropped_as_one_process_drops_them(client):
    options = {"seed": 1, "box": (2, 2), "givens": 16}
    frame = unica.dask.generate(150, partition_size=40, **options)
    pd.testing.assert_frame_equal(frame, unica.generate(150, **options).to_pandas())
    with pytest.raises(ValueError, match="only 288"):
        unica.dask.generate(300, **options)


def test_an_experiment_has_the_same_files(client, tmp_path):
    manifest = tmp_path / "study.toml"
    manifest.write_text("study = 'ratings'\n[[puzzles]]\nname = 'a'\ngenerate = 7\n")
    assert list(unica.dask.experiment(manifest, tmp_path / "cluster", shards=3)["puzzles"]) == [7, 7]
    command("experiment", manifest, "-o", tmp_path / "alone")
    for name in "rows.csv", "report.html":
        assert (tmp_path / "cluster" / name).read_text() == (tmp_path / "alone" / name).read_text()
