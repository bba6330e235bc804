"""What is wrong with a collection."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Unpack

from . import _native
from ._inputs import Cells, Many, batch
from ._options import Spelling, Work, settings
from ._rows import Offender

_FAULTY = ("multiple", "contradictory", "inconsistent", "unknown", "unreadable")
OF_SOLUTIONS = frozenset(_native.harmless_faults())


@dataclass(frozen=True)
class Audit:
    """Each figure counts records. `duplicates` are those that are equivalent to an earlier one."""

    puzzles: int
    statuses: dict[str, int]
    wrong_solutions: int
    duplicates: int
    exact_duplicates: int
    overlap: int
    solution_overlap: int
    shared_solutions: int
    offenders: Sequence[Offender] = field(repr=False)
    """The records that `unica audit --offenders` lists."""
    solution_sharers: Sequence[Offender] = field(repr=False)
    """The records whose only fault is a solution in common with another puzzle, which is no offence."""
    summary: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """Every figure of `unica audit --format json`, with the profile of the sample. Not from Dask."""
    html: str = field(default="", repr=False, compare=False)
    """The report, with plots. Not from Dask."""

    @staticmethod
    def _of(puzzles: int, offenders: Iterable[Offender], **more: Any) -> "Audit":
        offenders = list(offenders)
        faults = Counter(fault for offender in offenders for fault in offender.faults)
        faulty = {status: faults[status] for status in _FAULTY}
        return Audit(
            puzzles=puzzles,
            statuses={"unique": puzzles - sum(faulty.values()), **faulty},
            wrong_solutions=faults["wrong-solution"],
            duplicates=faults["exact-duplicate"] + faults["equivalent"],
            exact_duplicates=faults["exact-duplicate"],
            overlap=faults["overlap"],
            solution_overlap=faults["solution-overlap"],
            shared_solutions=faults["shared-solution"],
            offenders=[one for one in offenders if not OF_SOLUTIONS.issuperset(one.faults)],
            solution_sharers=[one for one in offenders if OF_SOLUTIONS.issuperset(one.faults)],
            **more,
        )


def audit(
    puzzles: str | Many | Cells,
    *,
    solutions: Many | Cells | None = None,
    against: str | Many | Cells | None = None,
    sample: int | Literal["all"] | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[Spelling],
) -> Audit:
    """Finds the broken, repeated and leaked puzzles of a collection, and rates a seeded `sample` of it.

    A string is the path of a file. `solutions` are those that are claimed, in the same order, and
    `against` is a collection that this one should not overlap.
    """

    def read(given: Any, claims: Any) -> _native.Puzzles:
        return batch(
            Path(given) if isinstance(given, str) else given, claims, errors="keep", **options
        ).puzzles

    own, others = read(puzzles, solutions), None if against is None else read(against, None)
    summary, html, offenders = _native.audit(
        own, others, settings({"sample": sample, "seed": seed}), Work(timeout, threads)
    )
    rows = (Offender(position, tuple(faults), *places) for position, faults, *places in offenders)
    return Audit._of(len(own), rows, summary=json.loads(summary), html=html)
