"""Formulas for other SAT solvers, and certificates."""

import os
import warnings
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, Unpack

from . import _native
from ._inputs import Cells, Many, One, batch
from ._options import JobOptions, Spelling, Work, settings, split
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
    resume: bool = False,
    **options: Unpack[JobOptions],
) -> Any:
    """Writes a certificate of each puzzle's verdict into `folder`/1, /2 and so on. A row is a `Proof`.

    A puzzle that gets none raises StoppedError once the others are done, unless `errors` is "keep".
    """
    reading, own, work = split({**options, "output": os.fspath(folder), "resume": resume})
    given = batch(puzzles, **reading)
    table = _native.prove(given.puzzles, own, work)
    if options.get("errors") != "keep":
        for number, row in enumerate(given.all(Proof, table), 1):
            if row.certificate is None:
                raise _native.StoppedError(
                    f"{os.fspath(folder)} has no certificate for {number}: {row.reason}"
                )
    return given.answer(Proof, table)


def verify(
    folder: str | os.PathLike[str],
    *,
    errors: Literal["raise", "keep"] = "raise",
    timeout: float | None = None,
    threads: int | None = None,
) -> Results[Certificate]:
    """Checks the certificates in `folder`. One that fails or is missing raises RejectedError.

    If `errors` is "keep", one that fails has a row that is not `accepted`, as has an incomplete folder.
    """
    table, remarks = _native.verify(folder, Work(timeout, threads))
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    results = Results(Certificate, table)
    for row in results:
        if not row.accepted and errors != "keep":
            raise _native.RejectedError(f"{row.certificate} is rejected: {row.reason}")
    return results
