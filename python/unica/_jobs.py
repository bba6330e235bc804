"""The jobs that have an answer for each puzzle.

Each takes the options of its command under the same names, and has the command's defaults. With `columns`
the rows have just those of the command's columns. `timeout` is in seconds for each puzzle, and `threads` is
one for each core unless given.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, Unpack, overload

from . import _native
from ._inputs import Cells, Many, One, PuzzleError, batch
from ._options import (
    CheckOptions,
    CountOptions,
    DiagnoseOptions,
    EstimateOptions,
    ExplainOptions,
    JobOptions,
    MinimiseOptions,
    Names,
    Options,
    RateOptions,
    ShuffleOptions,
    SolveOptions,
    Spelling,
    names,
    split,
)
from ._results import Results, columns_of, records
from ._rows import (
    Count,
    Diagnosis,
    Difficulty,
    Estimate,
    Explanation,
    Form,
    GradedVerdict,
    Grid,
    Image,
    Minimal,
    Rating,
    Record,
    Verdict,
)

Given: TypeAlias = One | Many | Cells

_SCALES = {
    "ser": ("ser", "ep", "ed", "hardest"),
    **{name: (name,) for name in ("type", "w", "b", "te_depth")},
}


def jobs() -> dict[str, list[str]]:
    """The jobs that `run` takes, each with all its columns."""
    return dict(_native.jobs())


def run(job: str, puzzles: Given = (), *, solutions: Given | None = None, **options: Any) -> Results[Any]:
    """The table of any of the `jobs`, with the command's default columns unless `columns` names others."""
    reading, own, work = split(options)
    given = batch(puzzles, solutions, **reading)
    return given.all(None, _native.run(job, given.puzzles, own, work))


def _answer(
    job: str, row: Any, puzzles: Given, options: dict[str, Any], solutions: Given | None = None
) -> Any:
    """One row for one puzzle, and else `Results`. Rows have the type `row` unless columns are named."""
    if options.get("columns"):
        row = None
    else:
        options = {**options, "columns": columns_of(row)}
    reading, own, work = split(options)
    given = batch(puzzles, solutions, **reading)
    return given.answer(row, _native.run(job, given.puzzles, own, work))


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Results[Record]:
    """The records of a file in any of unica's formats. Every other function takes them as they are."""
    return records(batch(Path(path), **options).puzzles)


def solutions(
    puzzle: One | Cells,
    *,
    engine: str | None = None,
    timeout: float | None = None,
    **options: Unpack[Spelling],
) -> Iterator[Grid]:
    """Every solution once, found as it is asked for. The `timeout` runs from this call, and raises."""
    reading, own, work = split({**options, "engine": engine, "timeout": timeout})
    puzzles, text = batch(puzzle, **reading).only("solutions")
    return (Grid(solution, text) for solution in _native.Solutions(puzzles, own, work))


@overload
def check(puzzles: Given, *, columns: Names, **options: Any) -> Any: ...
@overload
def check(puzzles: One, **options: Unpack[CheckOptions]) -> Verdict: ...
@overload
def check(puzzles: Many, **options: Unpack[CheckOptions]) -> Results[Verdict]: ...
@overload
def check(puzzles: Cells, **options: Unpack[CheckOptions]) -> Any: ...
@overload
def check(
    puzzles: Given, *, solutions: Given | None = ..., grade: bool = ..., **options: Unpack[CheckOptions]
) -> Any: ...
def check(puzzles: Given, **options: Any) -> Any:
    """Whether there are no, one or several solutions, by `engines` that check each other.

    `engines="native"` alone is far faster. The rows also grade claimed `solutions`, which are in the order
    of the puzzles, or with `grade=True` those that the records bring.
    """
    solutions, grade = options.pop("solutions", None), options.pop("grade", False)
    return _answer(
        "check", GradedVerdict if grade or solutions is not None else Verdict, puzzles, options, solutions
    )


@overload
def solve(puzzles: Given, *, columns: Names, **options: Any) -> Any: ...
@overload
def solve(puzzles: One, **options: Unpack[SolveOptions]) -> Grid | None: ...
@overload
def solve(puzzles: Many, **options: Unpack[SolveOptions]) -> Results[Verdict]: ...
@overload
def solve(puzzles: Cells, **options: Unpack[SolveOptions]) -> Any: ...
def solve(puzzles: Given, **options: Any) -> Any:
    """A solution of one puzzle, or None if it has none; for many, their verdicts by one `engine`.

    Where one puzzle is left undecided it raises, since None would say that there is no solution.
    """
    if options.get("columns"):
        return _answer("solve", None, puzzles, options)
    reading, own, work = split({**options, "columns": [*columns_of(Verdict), "undecided"]})
    given = batch(puzzles, **reading)
    table = _native.run("solve", given.puzzles, own, work)
    verdict = given.answer(Verdict, table)
    if not given.is_single:
        return verdict
    if verdict.status == "unknown":
        raise (TimeoutError if table.column("undecided") == ["timed-out"] else RuntimeError)(verdict.reason)
    return verdict.solution


@overload
def count(puzzles: Given, *, columns: Names, **options: Any) -> Any: ...
@overload
def count(puzzles: One, **options: Unpack[CountOptions]) -> Count: ...
@overload
def count(puzzles: Many, **options: Unpack[CountOptions]) -> Results[Count]: ...
@overload
def count(puzzles: Cells, **options: Unpack[CountOptions]) -> Any: ...
@overload
def count(puzzles: One, *, estimate: Literal[True], **options: Unpack[EstimateOptions]) -> Estimate: ...
@overload
def count(
    puzzles: Many, *, estimate: Literal[True], **options: Unpack[EstimateOptions]
) -> Results[Estimate]: ...
@overload
def count(puzzles: Cells, *, estimate: Literal[True], **options: Unpack[EstimateOptions]) -> Any: ...
def count(puzzles: Given, **options: Any) -> Any:
    """The number of solutions, up to `limit`, or with `estimate` an unbiased estimate of it."""
    return _answer("count", Estimate if options.get("estimate") else Count, puzzles, options)


@overload
def diagnose(puzzles: Given, *, columns: Names, **options: Any) -> Any: ...
@overload
def diagnose(puzzles: One, **options: Unpack[DiagnoseOptions]) -> Diagnosis: ...
@overload
def diagnose(puzzles: Many, **options: Unpack[DiagnoseOptions]) -> Results[Diagnosis]: ...
@overload
def diagnose(puzzles: Cells, **options: Unpack[DiagnoseOptions]) -> Any: ...
def diagnose(puzzles: Given, **options: Any) -> Any:
    """Why a puzzle is broken or ambiguous and how to mend it, or which givens it can spare."""
    return _answer("diagnose", Diagnosis, puzzles, options)


@overload
def explain(puzzles: Given, *, columns: Names, **options: Any) -> Any: ...
@overload
def explain(puzzles: One, **options: Unpack[ExplainOptions]) -> Explanation: ...
@overload
def explain(puzzles: Many, **options: Unpack[ExplainOptions]) -> Results[Explanation]: ...
@overload
def explain(puzzles: Cells, **options: Unpack[ExplainOptions]) -> Any: ...
def explain(puzzles: Given, **options: Any) -> Any:
    """The steps that a player could take by these `techniques`, the simplest first."""
    return _answer("explain", Explanation, puzzles, options)


@overload
def rate(puzzles: Given, *, columns: Names, **options: Any) -> Any: ...
@overload
def rate(puzzles: One, **options: Unpack[RateOptions]) -> Rating: ...
@overload
def rate(puzzles: Many, **options: Unpack[RateOptions]) -> Results[Rating]: ...
@overload
def rate(puzzles: Cells, **options: Unpack[RateOptions]) -> Any: ...
def rate(puzzles: Given, **options: Any) -> Any:
    """How hard a unique puzzle is, on any of the `scales` ser, type, w, b and te_depth.

    With `canonical` the minlex form is rated, so that equivalent puzzles get one SER.
    """
    if options.get("columns"):
        return _answer("rate", None, puzzles, options)
    scales = options.pop("scales", None)
    reading, own, work = split({**options, "columns": _rated_columns(scales)})
    given = batch(puzzles, **reading)
    return given.answer(Rating, _native.run("rate", given.puzzles, own, work))


@overload
def difficulty(puzzles: One, **options: Unpack[JobOptions]) -> Difficulty: ...
@overload
def difficulty(puzzles: Many, **options: Unpack[JobOptions]) -> Results[Difficulty]: ...
@overload
def difficulty(puzzles: Cells, **options: Unpack[JobOptions]) -> Any: ...
def difficulty(puzzles: Given, **options: Any) -> Any:
    """How hard a unique puzzle of any shape and rules is for a player, from easy to extreme."""
    return _answer("rate", Difficulty, puzzles, options)


def _rated_columns(scales: Names | None) -> Sequence[str]:
    if scales is None:
        return [*_native.default_ratings(), "status"]
    for name in set(names(scales)) - _SCALES.keys():
        raise _native.OptionError(f"there is no scale called {name!r}; there are {', '.join(_SCALES)}")
    return ["puzzle", "status", "reason", *{column for name in names(scales) for column in _SCALES[name]}]


@overload
def canon(puzzles: Given, *, columns: Names, **options: Any) -> Any: ...
@overload
def canon(puzzles: One, **options: Unpack[JobOptions]) -> Grid: ...
@overload
def canon(puzzles: Many, **options: Unpack[JobOptions]) -> Results[Form]: ...
@overload
def canon(puzzles: Cells, **options: Unpack[JobOptions]) -> Any: ...
def canon(puzzles: Given, **options: Any) -> Any:
    """The least equivalent grid (minlex). Two puzzles are equivalent just when theirs are equal."""
    answer = _answer("canon", Form, puzzles, options)
    if not isinstance(answer, Form):
        return answer
    if answer.reason:
        raise PuzzleError(answer.reason)
    return answer.form


@overload
def minimise(puzzles: Given, *, columns: Names, **options: Any) -> Any: ...
@overload
def minimise(puzzles: One, **options: Unpack[MinimiseOptions]) -> Minimal: ...
@overload
def minimise(puzzles: Many, **options: Unpack[MinimiseOptions]) -> Results[Minimal]: ...
@overload
def minimise(puzzles: Cells, **options: Unpack[MinimiseOptions]) -> Any: ...
def minimise(puzzles: Given, **options: Any) -> Any:
    """A minimal puzzle within each unique one. The `seed` decides the order in which givens are tried."""
    return _answer("minimise", Minimal, puzzles, options)


@overload
def shuffle(puzzles: Given, *, columns: Names, **options: Any) -> Results[Any]: ...
@overload
def shuffle(
    puzzles: Given, *, solutions: Given | None = ..., **options: Unpack[ShuffleOptions]
) -> Results[Image]: ...
def shuffle(puzzles: Given, *, solutions: Given | None = None, **options: Any) -> Results[Any]:
    """`copies` random equivalents of each puzzle, with any claimed solution transformed alike."""
    reading, own, work = split({**options, "columns": options.get("columns") or columns_of(Image)})
    given = batch(puzzles, solutions, **reading)
    return given.all(
        None if options.get("columns") else Image, _native.run("shuffle", given.puzzles, own, work)
    )
