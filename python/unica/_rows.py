"""What the functions say about one puzzle."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._names import SYMBOLS, Candidate, Cell

_NUMBERS = bytes.maketrans(SYMBOLS, bytes(range(len(SYMBOLS))))


def numbers_of(text: str) -> bytes:
    """A byte for each cell. The spaces are the holes of a samurai."""
    if text.startswith("{"):
        raise ValueError("the puzzle is more than its givens, which an array would lose")
    return text.encode().translate(_NUMBERS, b" ")


class Grid(str):
    """A grid as one line, which draws itself in a notebook.

    A puzzle that is more than its givens is JSON, so that it can be passed on as it is.
    """

    _puzzle: str | None

    def __new__(cls, text: str, puzzle: str | None = None) -> Self:
        """With a `puzzle`, the text is a filling of that."""
        grid = super().__new__(cls, text)
        grid._puzzle = puzzle
        return grid

    def to_numpy(self) -> NDArray[np.uint8]:
        """The cells, with 0 for empty: as a square if they make one, and else in a row."""
        cells = np.frombuffer(numbers_of(self), np.uint8).copy()
        side = math.isqrt(cells.size)
        return cells.reshape(side, side) if side * side == cells.size and side <= 25 else cells

    def _repr_svg_(self) -> str:
        return _native.draw(self._puzzle, numbers_of(self)) if self._puzzle else _native.draw(self, None)


class Record(NamedTuple):
    """An entry of a file. `solution` is the one that it claims; `reason` says why it is no puzzle."""

    puzzle: Grid | None
    id: str | None
    solution: Grid | None
    reason: str | None


class Verdict(NamedTuple):
    """`status` is unique, multiple, contradictory, inconsistent, unknown or unreadable."""

    puzzle: Grid | None
    status: str
    solution: Grid | None
    other_solution: Grid | None
    reason: str | None


class GradedVerdict(NamedTuple):
    """A verdict with the grade of a claimed solution: right, wrong, one-of-many or unreadable."""

    puzzle: Grid | None
    status: str
    solution: Grid | None
    other_solution: Grid | None
    reason: str | None
    claimed: str | None
    correct_cells: int | None
    claimed_reason: str | None


class Count(NamedTuple):
    """`exact` is false if the limit or the time was reached."""

    puzzle: Grid | None
    solutions: int | None
    exact: bool | None
    reason: str | None


class Estimate(NamedTuple):
    """`low` and `high` bound the 95% interval. A number that is beyond a float is a `Decimal`."""

    puzzle: Grid | None
    estimate: float | None
    low: float | None
    high: float | None
    reason: str | None


class Diagnosis(NamedTuple):
    """Unless it is `complete`, the time ran out."""

    puzzle: Grid | None
    status: str
    clashes: tuple[tuple[Cell, Cell], ...]
    core: Grid | None
    core_rules: tuple[str, ...]
    forced: Grid | None
    repairs: tuple[Candidate, ...]
    additions: tuple[Candidate, ...]
    redundant: tuple[Cell, ...]
    complete: bool | None
    text: str | None
    reason: str | None
    redundant_rules: tuple[int, ...]
    mending_rules: tuple[int, ...]


class Step(NamedTuple):
    technique: str
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    text: str


class Explanation(NamedTuple):
    """`outcome` is solved, contradiction, ambiguous, stuck or stopped, and `reason` says it in words."""

    puzzle: Grid | None
    status: str
    steps: tuple[Step, ...]
    outcome: str | None
    reason: str | None


class Rating(NamedTuple):
    """Only an exact rating is a number. `reason` says why one is missing, and gives any lower bound."""

    puzzle: Grid | None
    status: str
    ser: float | None
    ep: float | None
    ed: float | None
    hardest: str | None
    type: int | None
    w: float | None
    b: float | None
    te_depth: float | None
    reason: str | None


class Difficulty(NamedTuple):
    """The word, and the hardest technique that is needed. `reason` says why they are missing."""

    puzzle: Grid | None
    status: str
    difficulty: str | None
    technique: str | None
    reason: str | None


class Form(NamedTuple):
    """The least equivalent grid, or the `reason` why there is none."""

    puzzle: Grid | None
    form: Grid | None
    reason: str | None


class Minimal(NamedTuple):
    """What is left of a unique puzzle once the `removed` givens are gone, or the `reason` why nothing is."""

    puzzle: Grid | None
    clues: int | None
    removed: tuple[Cell, ...]
    solution: Grid | None
    reason: str | None


class Image(NamedTuple):
    """An equivalent of the `original`, with its claimed solution transformed alike."""

    puzzle: Grid
    solution: Grid | None
    original: Grid


class Proof(NamedTuple):
    """`certificate` is the folder or entry that proves the `status`; `reason` says why there is none."""

    puzzle: Grid | None
    status: str
    certificate: str | None
    reason: str | None


class Certificate(NamedTuple):
    """A folder, or an entry of a bundle. Only one that is `accepted` has a puzzle and a status."""

    certificate: str
    accepted: bool
    status: str | None
    puzzle: Grid | None
    id: str | None
    clauses: int | None
    lemmas: int | None
    reason: str | None


class Generated(NamedTuple):
    """Under controlled-bias, `weight` takes the bias out of a mean."""

    puzzle: Grid
    solution: Grid
    clues: int
    attempts: int
    weight: float | None


class Offender(NamedTuple):
    """A record with `faults`. The numbers are positions from 0, and `overlaps` is one in `against`."""

    position: int
    faults: tuple[str, ...]
    duplicate_of: int | None
    overlaps: int | None
    solution_of: int | None
