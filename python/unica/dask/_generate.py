"""Random puzzles. Each depends on its number alone, so a task makes a stretch of numbers."""

import json
from typing import Unpack

import pandas as pd
from dask.base import compute
from dask.delayed import delayed

from .._generate import GenerateOptions, Request


def _stretch(request: Request, start: int, count: int) -> pd.DataFrame:
    return request.make(count, start, 1).to_pandas()


def _identity(puzzle: str) -> str:
    """The same for the same rules in another order."""
    if not puzzle.startswith("{"):
        return puzzle
    spec = json.loads(puzzle)
    return json.dumps({**spec, "rules": sorted(map(json.dumps, spec.get("rules", [])))})


def generate(
    n: int, *, seed: int, partition_size: int = 1000, **options: Unpack[GenerateOptions]
) -> pd.DataFrame:
    """`unica.generate(n, seed=seed, **options).to_pandas()`."""
    request, end = Request.of({**options, "seed": seed}), 0
    made = _stretch(request, 0, 0)
    while (had := len(made)) < n:
        starts = range(end, end := end + max(n - had, min(n, partition_size)), partition_size)
        tasks = [delayed(_stretch)(request, start, min(partition_size, end - start)) for start in starts]
        stretches: list[pd.DataFrame] = list(compute(*tasks))
        made = pd.concat([made, *stretches], ignore_index=True)
        made = made[~made["puzzle"].map(_identity).duplicated()]
        if len(made) == had:
            # Few puzzles are left, if any. One process knows when to give up.
            return request.make(n, None, None).to_pandas()
    return made.head(n).reset_index(drop=True)
