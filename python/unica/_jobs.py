"""The jobs that have an answer for each puzzle.

`timeout` is in seconds for each puzzle, and `threads` is one for each core unless given.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Unpack, overload

from . import _native
from ._inputs import Cells, Many, One, Options, PuzzleError, Spelling, batch, names
from ._results import Results, records
from ._rows import Count, Diagnosis, Explanation, Form, GradedVerdict, Grid, Rating, Record, Verdict


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Results[Record]:
    """The records of a file in any of unica's formats. Every other function takes them as they are."""
    return records(batch(Path(path), **options).puzzles)


def solutions(
    puzzle: One | Cells, *, engine: str = "auto", timeout: float | None = None, **options: Unpack[Spelling]
) -> Iterator[Grid]:
    """Every solution once, found as it is asked for. The `timeout` runs from this call, and raises."""
    given = batch(puzzle, **options)
    if not given.is_single:
        raise TypeError("solutions() takes one puzzle")
    [text] = given.puzzles.table().column("puzzle")
    return (Grid(solution, text) for solution in _native.Solutions(given.puzzles, engine, timeout))


@overload
def check(
    puzzles: One,
    *,
    engines: str | Sequence[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Verdict: ...
@overload
def check(
    puzzles: Many,
    *,
    engines: str | Sequence[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Results[Verdict]: ...
@overload
def check(
    puzzles: Cells,
    *,
    engines: str | Sequence[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def check(
    puzzles: One | Many | Cells,
    *,
    solutions: One | Many | Cells | None = ...,
    grade: bool = ...,
    engines: str | Sequence[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Any: ...
def check(
    puzzles: One | Many | Cells,
    *,
    solutions: One | Many | Cells | None = None,
    grade: bool = False,
    engines: str | Sequence[str] = ("sat", "native", "rules"),
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """Whether there are no, one or several solutions, by engines that check each other.

    `engines="native"` alone is far faster. The rows also grade claimed `solutions`, which are in the order
    of the puzzles, or with `grade=True` those that the records bring.
    """
    given = batch(puzzles, solutions, **options)
    table = _native.check(given.puzzles, names(engines), timeout, threads)
    if grade or solutions is not None:
        return given.answer(GradedVerdict, table)
    return given.answer(Verdict, table)


@overload
def solve(
    puzzles: One,
    *,
    engine: str = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Grid | None: ...
@overload
def solve(
    puzzles: Many,
    *,
    engine: str = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Results[Verdict]: ...
@overload
def solve(
    puzzles: Cells,
    *,
    engine: str = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Any: ...
def solve(
    puzzles: One | Many | Cells,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """A solution of one puzzle, or None if it has none; for many, their verdicts by one engine.

    Where one puzzle is left undecided it raises, since None would say that there is no solution.
    """
    given = batch(puzzles, **options)
    table = _native.check(given.puzzles, [engine], timeout, threads)
    verdict = given.answer(Verdict, table)
    if not isinstance(verdict, Verdict):
        return verdict
    if verdict.status == "unknown":
        raise (TimeoutError if table.column("timed_out")[0] else RuntimeError)(verdict.reason)
    return verdict.solution


@overload
def count(
    puzzles: One,
    *,
    limit: int | None = ...,
    engine: str = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Count: ...
@overload
def count(
    puzzles: Many,
    *,
    limit: int | None = ...,
    engine: str = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Results[Count]: ...
@overload
def count(
    puzzles: Cells,
    *,
    limit: int | None = ...,
    engine: str = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Any: ...
def count(
    puzzles: One | Many | Cells,
    *,
    limit: int | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """The number of solutions, up to `limit`."""
    given = batch(puzzles, **options)
    return given.answer(Count, _native.count(given.puzzles, engine, limit, timeout, threads))


@overload
def diagnose(
    puzzles: One, *, timeout: float | None = ..., threads: int | None = ..., **options: Unpack[Options]
) -> Diagnosis: ...
@overload
def diagnose(
    puzzles: Many, *, timeout: float | None = ..., threads: int | None = ..., **options: Unpack[Options]
) -> Results[Diagnosis]: ...
@overload
def diagnose(
    puzzles: Cells, *, timeout: float | None = ..., threads: int | None = ..., **options: Unpack[Options]
) -> Any: ...
def diagnose(
    puzzles: One | Many | Cells,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """Why a puzzle is broken or ambiguous and how to mend it, or which givens it can spare."""
    given = batch(puzzles, **options)
    return given.answer(Diagnosis, _native.diagnose(given.puzzles, timeout, threads))


@overload
def explain(
    puzzles: One,
    *,
    techniques: str | Sequence[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Explanation: ...
@overload
def explain(
    puzzles: Many,
    *,
    techniques: str | Sequence[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Results[Explanation]: ...
@overload
def explain(
    puzzles: Cells,
    *,
    techniques: str | Sequence[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Any: ...
def explain(
    puzzles: One | Many | Cells,
    *,
    techniques: str | Sequence[str] = "default",
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """The steps that a player could take, the simplest first."""
    given = batch(puzzles, **options)
    return given.answer(
        Explanation, _native.explain(given.puzzles, ",".join(names(techniques)), timeout, threads)
    )


@overload
def rate(
    puzzles: One,
    *,
    scales: str | Sequence[str] = ...,
    canonical: bool = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Rating: ...
@overload
def rate(
    puzzles: Many,
    *,
    scales: str | Sequence[str] = ...,
    canonical: bool = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Results[Rating]: ...
@overload
def rate(
    puzzles: Cells,
    *,
    scales: str | Sequence[str] = ...,
    canonical: bool = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **options: Unpack[Options],
) -> Any: ...
def rate(
    puzzles: One | Many | Cells,
    *,
    scales: str | Sequence[str] = ("ser", "type"),
    canonical: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """How hard a unique puzzle is, on any of the scales ser, type, w, b and te_depth.

    With `canonical` the minlex form is rated, so that equivalent puzzles get one SER.
    """
    given = batch(puzzles, **options)
    return given.answer(Rating, _native.rate(given.puzzles, names(scales), canonical, timeout, threads))


@overload
def canon(puzzles: One, *, threads: int | None = ..., **options: Unpack[Options]) -> Grid: ...
@overload
def canon(puzzles: Many, *, threads: int | None = ..., **options: Unpack[Options]) -> Results[Form]: ...
@overload
def canon(puzzles: Cells, *, threads: int | None = ..., **options: Unpack[Options]) -> Any: ...
def canon(puzzles: One | Many | Cells, *, threads: int | None = None, **options: Unpack[Options]) -> Any:
    """The least equivalent grid (minlex). Two puzzles are equivalent just when theirs are equal."""
    given = batch(puzzles, **options)
    forms = given.all(Form, _native.canon(given.puzzles, threads))
    if not given.is_single:
        return forms
    if forms[0].reason:
        raise PuzzleError(forms[0].reason)
    return forms[0].form
