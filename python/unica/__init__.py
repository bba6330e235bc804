"""Check, count, diagnose, explain, rate, generate and audit Sudoku puzzles.

>>> import unica
>>> unica.check("1.....1..3.....2").status
'unique'

A function that is given one puzzle returns one row, and one that is given many returns `Results`.
"""

from . import _native
from ._audit import Audit, audit
from ._generate import generate
from ._inputs import PuzzleError
from ._jobs import canon, check, count, diagnose, explain, rate, read, solutions, solve
from ._results import Results
from ._rows import (
    Count,
    Diagnosis,
    Explanation,
    Form,
    Generated,
    GradedVerdict,
    Grid,
    Offender,
    Rating,
    Record,
    Step,
    Verdict,
)

__version__ = _native.VERSION
__all__ = [
    "Audit",
    "Count",
    "Diagnosis",
    "Explanation",
    "Form",
    "Generated",
    "GradedVerdict",
    "Grid",
    "Offender",
    "PuzzleError",
    "Rating",
    "Record",
    "Results",
    "Step",
    "Verdict",
    "audit",
    "canon",
    "check",
    "count",
    "diagnose",
    "explain",
    "generate",
    "rate",
    "read",
    "solutions",
    "solve",
]
