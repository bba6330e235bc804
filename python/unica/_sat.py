"""Formulas for other SAT solvers, and certificates."""

import os
import warnings
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, Unpack, overload

from . import _native
from ._inputs import Cells, Many, One, batch
from ._options import JobOptions, Names, Spelling, Work, names, settings, split
from ._results import Results
from ._rows import Certificate, Grid, Proof


class Cnf:
    """A formula whose models are the solutions of `puzzle`."""

    def __init__(self, formula: _native.Cnf, puzzle: str) -> None:
        self._formula, self.puzzle = formula, Grid(puzzle)

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The clauses in DIMACS literals, as PySAT takes them."""
        return self._formula.clauses()

    @cached_property
    def variables(self) -> dict[tuple[int, int, int], int]:
        """The number of each x_i_j_k by row, column and value, all from 1. Higher numbers are auxiliary."""
        return {triple: number for number, triple in enumerate(self._formula.variables(), 1)}

    def decode(self, model: Iterable[int]) -> Grid:
        """The solution that a model stands for. Raises RejectedError if that does not solve the puzzle."""
        return Grid(self._formula.decode(list(model)), self.puzzle)

    def to_dimacs(self) -> str:
        """The text that `unica encode` writes."""
        return self._formula.dimacs()


def encode(
    puzzle: One | Cells,
    *,
    encoding: str | os.PathLike[str] | None = None,
    reduce: bool = False,
    block: str | Sequence[str] = (),
    **options: Unpack[Spelling],
) -> Cnf:
    """The formula of one puzzle in a named `encoding` or a recipe, without the solutions in `block`."""
    puzzles, text = batch(puzzle, **options).only("encode")
    own = {
        **settings({"encoding": encoding, "reduce": reduce}),
        "block": [block] if isinstance(block, str) else [*block],
    }
    return Cnf(_native.Cnf(puzzles, own), text)


def prove(
    puzzles: One | Many | Cells,
    folder: str | os.PathLike[str],
    *,
    bundle: bool = False,
    proof: Literal["drat", "lrat"] | None = None,
    count: bool = False,
    resume: bool = False,
    **options: Unpack[JobOptions],
) -> Any:
    """Writes a certificate of each puzzle's verdict into `folder`/1, /2 and so on. A row is a `Proof`.

    With `bundle`, `folder` names the one file for them all. `count` certifies the exact number of solutions.
    A puzzle that gets none raises StoppedError once the others are done, unless `errors` is "keep".
    """
    kind = {"bundle": bundle, "proof": proof, "count": count, "resume": resume}
    reading, own, work = split({**options, **kind, "output": os.fspath(folder)})
    given = batch(puzzles, **reading)
    table = _native.prove(given.puzzles, own, work)
    if options.get("errors") != "keep":
        for number, row in enumerate(given.all(Proof, table), 1):
            if row.certificate is None:
                raise _native.StoppedError(
                    f"{os.fspath(folder)} has no certificate for {number}: {row.reason}"
                )
    return given.answer(Proof, table)


@overload
def verify(
    folder: str | os.PathLike[str],
    *,
    columns: Names,
    puzzles: One | Many | Cells | None = None,
    **options: Unpack[JobOptions],
) -> Results[Any]: ...
@overload
def verify(
    folder: str | os.PathLike[str],
    *,
    puzzles: One | Many | Cells | None = None,
    **options: Unpack[JobOptions],
) -> Results[Certificate]: ...
def verify(
    folder: str | os.PathLike[str],
    *,
    puzzles: One | Many | Cells | None = None,
    columns: Names = (),
    **options: Unpack[JobOptions],
) -> Results[Any]:
    """Checks the certificates in a folder or a bundle. One that fails or is missing raises RejectedError.

    With `puzzles`, they must be about exactly those, in order. If `errors` is "keep", one that fails has
    a row that is not `accepted`, as has an incomplete folder or bundle. The column `count` is on request.
    """
    reading, own, work = split(options)
    expected = None if puzzles is None else batch(puzzles, **reading).puzzles
    own = {**own, **settings({"columns": names(columns)})}
    table, remarks = _native.verify(folder, expected, own, options.get("errors") == "keep", work)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    return Results(None if columns else Certificate, table)


def expand(
    bundle: str | os.PathLike[str],
    number: int,
    folder: str | os.PathLike[str],
    *,
    proof: Literal["drat", "lrat"] | None = None,
    timeout: float | None = None,
) -> str:
    """Writes one certificate of a bundle, counted from 1, as CNF and a proof, and returns its status."""
    own = {"bundle": os.fspath(bundle), "number": number, "output": os.fspath(folder), "proof": proof}
    return _native.expand(settings(own), Work(timeout))
