import json
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def command(root):
    """Runs the make24 command of this checkout, and returns its lines of JSON."""

    def run(words):
        cargo = ["cargo", "run", "--quiet", "--package", "make24-cli", "--", *words.split()]
        done = subprocess.run(cargo, cwd=root, stdout=subprocess.PIPE, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
