"""An audit of more than one machine can hold.

A shuffle on canonical forms brings equivalent puzzles into one partition, where the usual audit finds
them. A second, on the forms of the solutions, does the same for shared and overlapping solutions.
"""

from collections.abc import Iterable
from itertools import accumulate, chain, groupby
from operator import attrgetter
from typing import Any, Unpack

import dask.dataframe as dd
import pandas as pd
from dask.base import compute
from dask.delayed import delayed

from .. import _audit, _native
from .._audit import OF_SOLUTIONS, Audit
from .._inputs import batch
from .._options import Spelling, Work
from .._results import restored
from .._rows import Offender
from ._jobs import ROWS_IN_A_PARTITION, require_collection, require_no_printouts, stored_column

_COLUMNS = {
    "position": "int64",
    "is_own": "bool",
    "record": "string",
    "form": "string",
    "solution_form": "string",
}


def _keyed(
    part: pd.DataFrame, start: int, is_own: bool, timeout: float | None, options: Spelling
) -> pd.DataFrame:
    if "record" in part:
        puzzles = _native.Puzzles.restore(part["record"].tolist())
    else:
        require_no_printouts(part["puzzle"])
        puzzles = batch(part["puzzle"], part.get("claim"), errors="keep", **options).puzzles
    keys = _native.keys(puzzles, Work(timeout))
    positions = range(start, start + len(puzzles))
    columns: dict[str, Any] = {
        "position": positions,
        "is_own": [is_own] * len(puzzles),
        "record": puzzles.store(),
        # An unreadable record is like no other, and may go anywhere.
        "form": [form or str(at) for (form, _), at in zip(keys, positions, strict=True)],
        "solution_form": [form for _, form in keys],
    }
    frame = pd.DataFrame({name: pd.Series(columns[name], dtype=dtype) for name, dtype in _COLUMNS.items()})
    # Nothing overlaps an unreadable record of the other collection.
    return frame.iloc[[at for at, (form, _) in enumerate(keys) if is_own or form]]


def _offenders(part: pd.DataFrame, of_solutions: bool, timeout: float | None) -> list[Offender]:
    part = part.sort_values("position")
    own, others = part[part["is_own"]], part[~part["is_own"]]
    found = _audit.audit(
        restored(own["record"].tolist()),
        against=restored(others["record"].tolist()) if len(others) else None,
        sample=0,
        timeout=timeout,
        threads=1,
    )
    here, there = own["position"].tolist(), others["position"].tolist()

    def among(positions: list[int], place: int | None, is_wanted: bool) -> int | None:
        return positions[place] if place is not None and is_wanted else None

    offenders = []
    for one in [*found.offenders, *found.solution_sharers]:
        faults = tuple(fault for fault in one.faults if (fault in OF_SOLUTIONS) == of_solutions)
        if faults:
            duplicate_of = among(here, one.duplicate_of, not of_solutions)
            overlaps = among(there, one.overlaps, "overlap" in faults or "solution-overlap" in faults)
            solution_of = among(here, one.solution_of, of_solutions)
            offenders.append(Offender(here[one.position], faults, duplicate_of, overlaps, solution_of))
    return offenders


def _joined(parts: Iterable[Offender]) -> Offender:
    """One offender from what the two shuffles found, of which that on the puzzles comes first."""
    first, *rest = parts
    if not rest:
        return first
    [second] = rest
    return first._replace(
        faults=first.faults + second.faults,
        overlaps=second.overlaps if first.overlaps is None else first.overlaps,
        solution_of=second.solution_of,
    )


def _frame(puzzles: Any, solutions: Any, rows: int, options: Spelling) -> dd.DataFrame:
    """The column `record` for what this process can read, and else `puzzle` and any `claim`."""
    require_collection(puzzles)
    if isinstance(solutions, dd.Series) != isinstance(puzzles, dd.Series) and solutions is not None:
        raise TypeError("the puzzles and their solutions are both columns of one Dask frame, or neither is")
    frame: dd.DataFrame
    if not isinstance(puzzles, dd.Series):
        frame = stored_column(batch(puzzles, solutions, errors="keep", **options), rows).to_frame("record")
    elif solutions is None:
        frame = puzzles.to_frame("puzzle")
    else:
        frame = puzzles.to_frame("puzzle").assign(claim=solutions)
    return frame


def audit(
    puzzles: Any,
    *,
    solutions: Any = None,
    against: Any = None,
    timeout: float | None = None,
    partition_size: int = ROWS_IN_A_PARTITION,
    **options: Unpack[Spelling],
) -> Audit:
    """`unica.audit` without the rated sample. Only the offenders come back to this process."""
    collections = [(puzzles, solutions, True)] + [(against, None, False)] * (against is not None)
    tasks, totals = [], []
    for given, claims, is_own in collections:
        parts = _frame(given, claims, partition_size, options).to_delayed()
        starts = [0, *accumulate(compute(*map(delayed(len), parts)))]
        keyed = delayed(_keyed)
        tasks += [keyed(part, at, is_own, timeout, options) for part, at in zip(parts, starts, strict=False)]
        totals.append(starts[-1])
    meta = pd.DataFrame({name: pd.Series(dtype=dtype) for name, dtype in _COLUMNS.items()})
    records = dd.from_delayed(tasks, meta, verify_meta=False).persist()
    if against is not None and records["is_own"].all().compute():
        raise _native.Refusal("the other collection holds no readable puzzle, so no overlap could be found")
    solved = records[records["solution_form"].notnull()]
    found = [
        delayed(_offenders)(part, key == "solution_form", timeout)
        for frame, key in [(records, "form"), (solved, "solution_form")]
        for part in frame.shuffle(key, ignore_index=True).to_delayed()
    ]
    offenders = sorted(chain.from_iterable(compute(*found)), key=attrgetter("position"))
    return Audit._of(totals[0], (_joined(parts) for _, parts in groupby(offenders, attrgetter("position"))))
