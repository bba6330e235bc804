"""Check, count, diagnose, explain, rate, generate and audit Sudoku puzzles.

>>> import unica
>>> unica.check("1.....1..3.....2").status
'unique'

A function that is given one puzzle returns one row, and one that is given many returns `Results`.
"""

from . import _native
from ._audit import Audit, audit
from ._experiment import experiment
from ._generate import generate
from ._inputs import PuzzleError
from ._jobs import (
    canon,
    check,
    count,
    diagnose,
    difficulty,
    explain,
    jobs,
    minimise,
    rate,
    read,
    run,
    shuffle,
    solutions,
    solve,
)
from ._names import Candidate, Cell
from ._native import DisputedError, ImpossibleError, OptionError, Refusal, RejectedError, StoppedError
from ._results import Results
from ._rows import (
    Certificate,
    Count,
    Diagnosis,
    Difficulty,
    Estimate,
    Explanation,
    Form,
    Generated,
    GradedVerdict,
    Grid,
    Image,
    Minimal,
    Offender,
    Proof,
    Rating,
    Record,
    Step,
    Verdict,
)
from ._sat import Cnf, encode, expand, prove, verify

__version__ = _native.VERSION
__all__ = [
    "Audit",
    "Candidate",
    "Cell",
    "Certificate",
    "Cnf",
    "Count",
    "Diagnosis",
    "Difficulty",
    "DisputedError",
    "Estimate",
    "Explanation",
    "Form",
    "Generated",
    "GradedVerdict",
    "Grid",
    "Image",
    "ImpossibleError",
    "Minimal",
    "Offender",
    "OptionError",
    "Proof",
    "PuzzleError",
    "Rating",
    "Record",
    "Refusal",
    "RejectedError",
    "Results",
    "Step",
    "StoppedError",
    "Verdict",
    "audit",
    "canon",
    "check",
    "count",
    "diagnose",
    "difficulty",
    "encode",
    "expand",
    "experiment",
    "explain",
    "generate",
    "jobs",
    "minimise",
    "prove",
    "rate",
    "read",
    "run",
    "shuffle",
    "solutions",
    "solve",
    "verify",
]
