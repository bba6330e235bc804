"""The jobs that have a row for each puzzle."""

from collections.abc import Callable
from typing import Any

import dask.dataframe as dd
import pandas as pd

from .. import _jobs
from .._inputs import Batch, PuzzleError, batch
from .._options import Options
from .._results import restored

ROWS_IN_A_PARTITION = 10_000


def require_collection(puzzles: Any) -> None:
    if isinstance(puzzles, dd.DataFrame | str):
        raise TypeError("pass a column of puzzles, a list, an array or a pathlib.Path")


def require_no_printouts(column: "pd.Series[Any]") -> None:
    """Dask turns a column of dicts into text, in which a reader could find the grid and miss the rules."""
    if any(isinstance(entry, str) and entry.startswith("{'") for entry in column.tolist()):
        raise TypeError(
            "the column holds printouts of dicts; pass the pandas column itself, "
            'or make the Dask one under dask.config.set({"dataframe.convert-string": False})'
        )


def stored_column(given: Batch, rows: int) -> dd.Series:
    """Puzzles that this process has read, in a form that the workers need not read again."""
    lines = pd.Series(given.puzzles.store(), given.labels, "string")
    column: dd.Series = dd.from_pandas(lines, chunksize=rows, sort=False)
    return column


def _on_partition(column: "pd.Series[str]", job: Callable[..., Any], options: dict[str, Any]) -> pd.DataFrame:
    require_no_printouts(column)
    try:
        frame: pd.DataFrame = job(column, **{"threads": 1, **options}).to_pandas()
    except PuzzleError as error:
        # Its position would be that within the partition.
        raise PuzzleError(
            f"the puzzle with index {error.label!r}: {error.cause}", label=error.label
        ) from None
    return frame


def _on_partition_of_stored(
    lines: "pd.Series[str]", job: Callable[..., Any], options: dict[str, Any]
) -> pd.DataFrame:
    records = restored(lines.tolist(), lines.index)
    frame: pd.DataFrame = job(records, **{"threads": 1, **options}, errors="keep").to_pandas()
    return frame


def _mapped(job: Callable[..., Any], puzzles: Any, rows: int, options: dict[str, Any]) -> dd.DataFrame:
    require_collection(puzzles)
    task: Callable[..., pd.DataFrame]
    if isinstance(puzzles, dd.Series):
        column, task = puzzles, _on_partition
    else:
        reading = {name: value for name, value in options.items() if name in Options.__annotations__}
        options = {name: value for name, value in options.items() if name not in reading}
        column, task = stored_column(batch(puzzles, **reading), rows), _on_partition_of_stored
    # This also finds a wrong option before any work is sent out.
    empty = task(pd.Series([], column._meta.index, "string"), job, options)
    frame: dd.DataFrame = column.map_partitions(task, job, options, meta=empty)
    return frame


def check(puzzles: Any, *, partition_size: int = ROWS_IN_A_PARTITION, **options: Any) -> dd.DataFrame:
    """`unica.check(puzzles, **options).to_pandas()` as a lazy frame."""
    if options.get("solutions") is not None:
        raise TypeError(
            "solutions cannot be paired with partitions; pass records that hold them, with grade=True"
        )
    return _mapped(_jobs.check, puzzles, partition_size, options)


def count(puzzles: Any, *, partition_size: int = ROWS_IN_A_PARTITION, **options: Any) -> dd.DataFrame:
    """`unica.count(puzzles, **options).to_pandas()` as a lazy frame."""
    return _mapped(_jobs.count, puzzles, partition_size, options)


def rate(puzzles: Any, *, partition_size: int = ROWS_IN_A_PARTITION, **options: Any) -> dd.DataFrame:
    """`unica.rate(puzzles, **options).to_pandas()` as a lazy frame."""
    return _mapped(_jobs.rate, puzzles, partition_size, options)


def canon(puzzles: Any, *, partition_size: int = ROWS_IN_A_PARTITION, **options: Any) -> dd.DataFrame:
    """`unica.canon(puzzles, **options).to_pandas()` as a lazy frame."""
    return _mapped(_jobs.canon, puzzles, partition_size, options)
