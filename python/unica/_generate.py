"""Random puzzles."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack, overload

from . import _native
from ._inputs import Cells, One, batch
from ._options import Names, Settings, Work, settings
from ._results import Results, columns_of
from ._rows import Generated


class GenerateOptions(TypedDict, total=False):
    """As for `unica generate`. A range includes both its ends, and `timeout` is the wait for each puzzle."""

    method: str
    symmetry: str
    pattern: str
    givens: int | tuple[int, int]
    minimal: bool
    difficulty: Literal["easy", "medium", "hard", "expert", "extreme"]
    ser: float | tuple[float, float]
    level: str
    technique: str
    killer: bool | int
    jigsaw: bool
    size: int
    layout: str
    box: tuple[int, int]
    variant: str
    like: One | Cells
    timeout: float


@dataclass(frozen=True)
class Request:
    """A request that can be sent to another process."""

    options: Settings
    like: list[str]
    timeout: float | None

    @staticmethod
    def of(options: dict[str, Any]) -> "Request":
        like, timeout = options.pop("like", None), options.pop("timeout", None)
        board = []
        if like is not None:
            board = batch(
                like, box=options.pop("box", None), variant=options.pop("variant", ())
            ).puzzles.store()
        if options.get("minimal") is not None and not options["minimal"]:
            options["not_minimal"] = True
        if options.get("killer") is False:
            del options["killer"]
        return Request(settings(options), board, timeout)

    def make(self, count: int, start: int | None, threads: int | None) -> Results[Any]:
        options = {**settings({"columns": columns_of(Generated), "count": count}), **self.options}
        table = _native.generate(
            _native.Puzzles.restore(self.like), options, start, Work(self.timeout, threads)
        )
        return Results(None if "columns" in self.options else Generated, table)


@overload
def generate(n: int = 1, *, seed: int, columns: Names, **options: Any) -> Results[Any]: ...
@overload
def generate(
    n: int = 1, *, seed: int, threads: int | None = None, **options: Unpack[GenerateOptions]
) -> Results[Generated]: ...
def generate(n: int = 1, *, seed: int, threads: int | None = None, **options: Any) -> Results[Any]:
    """`n` different unique puzzles: those that `unica generate` makes from the same seed and options."""
    return Request.of({**options, "seed": seed}).make(n, None, threads)
