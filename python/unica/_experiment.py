"""Experiments. They run as a process of their own, so that the interpreter takes no part in the timings."""

import csv
import os
import subprocess
import sys
from collections.abc import Sequence
from io import StringIO

from . import _native

_DISAGREEMENT = 3


def command(*arguments: str) -> str:
    """The output of the command line. Raises RuntimeError with its messages if it fails."""
    finished = subprocess.run(
        [sys.executable, "-m", "unica", *arguments], capture_output=True, encoding="utf-8"
    )
    if finished.returncode != 0:
        raise (_native.DisputedError if finished.returncode == _DISAGREEMENT else RuntimeError)(
            finished.stderr.strip()
        )
    return finished.stdout


def experiment(
    manifest: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    puzzles: Sequence[str | os.PathLike[str]] = (),
    first: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    restart: bool = False,
) -> list[dict[str, str]]:
    """Runs a manifest as `unica experiment` does, writes to `output`, and returns the rows of the main table.

    `puzzles` are files to use in place of the manifest's sets.
    """
    files = [puzzles] if isinstance(puzzles, str | os.PathLike) else puzzles
    numbers = {"first": first, "seed": seed, "timeout": timeout, "threads": threads}
    arguments = [f"--{name}={value}" for name, value in numbers.items() if value is not None]
    arguments += [f"--puzzles={os.fspath(file)}" for file in files] + ["--restart"] * restart
    table = command("experiment", *arguments, f"--output={os.fspath(output)}", "--", os.fspath(manifest))
    return list(csv.DictReader(StringIO(table)))
