"""Experiments. A task runs one shard by the command line, and sends back its files."""

import os
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from dask.base import compute
from dask.delayed import delayed

from .._experiment import command


def _shard(arguments: Sequence[str], shard: str) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        command(*arguments, "--shard", shard, "--threads=1", "-o", folder)
        return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def experiment(
    manifest: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    shards: int,
    arguments: Sequence[str] = (),
) -> pd.DataFrame:
    """Runs `unica experiment` with further `arguments`, writes to `output`, and returns the main table.

    Every worker must see the manifest and its files at the same paths.
    """
    words = ["experiment", str(Path(manifest).resolve()), *arguments]
    parts = compute(*(delayed(_shard)(words, f"{number + 1}/{shards}") for number in range(shards)))
    with TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(number)) for number in range(shards)]
        for folder, files in zip(folders, parts, strict=True):
            folder.mkdir()
            for name, content in files.items():
                (folder / name).write_bytes(content)
        return pd.read_csv(StringIO(command("merge", *map(str, folders), "-o", os.fspath(output))))
