from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Self, final

__all__ = [
    "VERSION",
    "BadRecord",
    "Puzzles",
    "Reading",
    "Solutions",
    "Table",
    "audit",
    "canon",
    "check",
    "count",
    "diagnose",
    "draw",
    "explain",
    "generate",
    "keys",
    "main",
    "rate",
]

VERSION: str

class BadRecord(ValueError): ...

@final
class Reading:
    def __new__(
        cls,
        boxes: tuple[int, int] | None,
        variants: Sequence[str],
        symbols: str | None,
        column: str | None,
        sheet: str | None,
        solution_column: str | None,
        ignore: Sequence[str],
        charset: str | None,
    ) -> Self: ...

@final
class Table:
    def __len__(self) -> int: ...
    def column(self, name: str) -> list[Any]: ...
    def row(self, row: int, names: Sequence[str]) -> tuple[Any, ...]: ...

@final
class Puzzles:
    @staticmethod
    def from_numbers(blocks: Iterable[bytes], count: int, cells: int, reading: Reading) -> Puzzles: ...
    @staticmethod
    def from_texts(
        texts: Sequence[str],
        solutions: Sequence[str | None],
        faults: Sequence[tuple[int, str]],
        reading: Reading,
    ) -> Puzzles: ...
    @staticmethod
    def from_file(path: str | PathLike[str], reading: Reading) -> tuple[Puzzles, list[str]]: ...
    @staticmethod
    def restore(lines: Sequence[str]) -> Puzzles: ...
    def store(self) -> list[str]: ...
    def __len__(self) -> int: ...
    def require_readable(self) -> None: ...
    def table(self) -> Table: ...

@final
class Solutions:
    def __new__(cls, puzzles: Puzzles, engine: str, timeout: float | None) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> str: ...

def check(puzzles: Puzzles, engines: Sequence[str], timeout: float | None, threads: int | None) -> Table: ...
def count(
    puzzles: Puzzles, engine: str, limit: int | None, timeout: float | None, threads: int | None
) -> Table: ...
def diagnose(puzzles: Puzzles, timeout: float | None, threads: int | None) -> Table: ...
def explain(puzzles: Puzzles, techniques: str, timeout: float | None, threads: int | None) -> Table: ...
def rate(
    puzzles: Puzzles, scales: Sequence[str], canonical: bool, timeout: float | None, threads: int | None
) -> Table: ...
def canon(puzzles: Puzzles, threads: int | None) -> Table: ...
def keys(puzzles: Puzzles, timeout: float | None) -> Table: ...
def draw(puzzle: str, numbers: Sequence[int] | None) -> str: ...
def generate(
    request: object, board: Puzzles, count: int, start: int | None, threads: int | None
) -> Table: ...
def audit(
    puzzles: Puzzles,
    against: Puzzles | None,
    sample: tuple[int, int],
    timeout: float | None,
    threads: int | None,
) -> tuple[str, str, Table]: ...
def main(arguments: Sequence[str]) -> int: ...
