import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

# Only local files are loaded, so `datasets` has no business on the network.
os.environ["HF_HUB_OFFLINE"] = "1"


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def program(root):
    """The make24 command: $MAKE24, or else that of this checkout."""
    if path := os.environ.get("MAKE24"):
        return Path(path).resolve()
    build = "cargo build -q --locked -p make24-cli --features parquet --message-format json".split()
    lines = subprocess.check_output(build, cwd=root).splitlines()
    return next(Path(path) for line in lines if (path := json.loads(line).get("executable")))


@pytest.fixture(scope="session")
def command(program):
    """Runs the command, with any `rows` as its input, and returns its lines of JSON."""

    def run(words, *more, rows=()):
        text = "".join(json.dumps(row) + "\n" for row in rows).encode()
        words = [program, *shlex.split(words), *more]
        done = subprocess.run(words, input=text, stdout=subprocess.PIPE, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def manual(root):
    return (root / "docs/python.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch, tmp_path):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
