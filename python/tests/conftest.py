import json
import subprocess
import sys
from pathlib import Path

import pytest

import unica

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "samples"
UNIQUE, SOLVED, MULTIPLE = "1.....1..3.....2", "1423321423414132", "1.3...1.21.....1"
EASTER_MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "unica", *map(str, arguments)], capture_output=True, text=True
    )


@pytest.fixture(scope="session")
def made():
    return unica.generate(40, seed=1)


@pytest.fixture(scope="session")
def records(tmp_path_factory):
    """A file's records, with every kind of claim, rules, unusual boxes and one that is no puzzle."""
    spec = {"version": 1, "size": 4, "box": [2, 2], "givens": "." * 16}
    lines = [
        {"id": "right", "puzzle": UNIQUE, "solution": SOLVED},
        {"id": "wrong", "puzzle": UNIQUE, "solution": SOLVED[::-1]},
        {"id": "no grid", "puzzle": UNIQUE, "solution": "1423"},
        {"id": "no claim", "puzzle": MULTIPLE, "solution": None},
        {"id": "no puzzle", "puzzle": "12"},
        {**spec, "rules": [{"type": "diagonal"}]},
        {**spec, "size": 6, "box": [3, 2], "givens": "1.......1".ljust(36, ".")},
    ]
    path = tmp_path_factory.mktemp("records") / "set.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    return unica.read(path, errors="keep")
