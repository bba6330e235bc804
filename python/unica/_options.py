"""Keyword arguments as the texts that the jobs take. The defaults and the bounds are the jobs' own."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Required, TypeAlias, TypedDict

# A list, or its items with commas between them.
Names: TypeAlias = str | Sequence[str]
Settings: TypeAlias = dict[str, list[str]]


class Spelling(TypedDict, total=False):
    """How to read puzzles, as on the command line."""

    box: tuple[int, int] | None
    variant: Names
    symbols: str | None
    column: str | int | None
    solution_column: str | int | None
    ignore: Names
    charset: str | None
    sheet: str | int | None
    corner: str | None
    pad_zeros: bool
    input_format: str | None


class Options(Spelling, total=False):
    """With `errors="keep"`, an entry of a list or a file that is no puzzle gets a row with the reason."""

    errors: Literal["raise", "keep"]


class JobOptions(Options, total=False):
    timeout: float | None
    threads: int | None


class Tuning(JobOptions, total=False):
    encoding: str | os.PathLike[str]
    strategy: str
    solver: str
    order: str
    node_limit: int


class CheckOptions(Tuning, total=False):
    engines: Names
    expect: Names


class SolveOptions(Tuning, total=False):
    engine: str


class CountOptions(SolveOptions, total=False):
    limit: int | None


class EstimateOptions(JobOptions, total=False):
    seed: int
    samples: int


class DiagnoseOptions(JobOptions, total=False):
    limit: int


class ExplainOptions(JobOptions, total=False):
    techniques: Names


class RateOptions(JobOptions, total=False):
    scales: Names
    canonical: bool


class MinimiseOptions(JobOptions, total=False):
    seed: Required[int]
    symmetry: str


class ShuffleOptions(JobOptions, total=False):
    seed: Required[int]
    copies: int


class Work(NamedTuple):
    timeout: float | None = None
    threads: int | None = None


def names(given: str | Iterable[str]) -> list[str]:
    return [name.strip() for name in given.split(",")] if isinstance(given, str) else list(given)


def settings(options: Mapping[str, Any]) -> Settings:
    """An option that is None or an empty list is left out."""
    texts = {name: _text(name, value) for name, value in options.items() if value is not None}
    return {name: [text] for name, text in texts.items() if text is not None}


def _text(name: str, value: Any) -> str | None:
    if name in ("engines", "expect", "columns", "variant", "ignore", "techniques"):
        return (",".join(names(value)) or None) if isinstance(value, Iterable) else str(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return {"box": "x", "givens": "..", "ser": ".."}.get(name, ",").join(map(str, value))
    # NumPy's booleans print as Python's do.
    return (
        str(value).lower() if not isinstance(value, str) and str(value) in ("True", "False") else str(value)
    )


def split(options: Mapping[str, Any]) -> tuple[Any, Settings, Work]:
    """The options for reading, those of the job itself, and its limits."""
    reading = {name: value for name, value in options.items() if name in Options.__annotations__}
    own = {name: value for name, value in options.items() if name not in reading and name not in Work._fields}
    return reading, settings(own), Work(options.get("timeout"), options.get("threads"))
