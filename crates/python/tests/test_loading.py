"""Other people's tools load what make24 writes, by the lines that the manual gives."""

import csv
import json
import os
import re
import subprocess
import sys

import datasets
import distributed
import numpy as np
import pandas as pd
import polars as pl
import pytest

import make24
from make24.rewards import trl_reward

LIBRARIES = ["datasets", "pandas", "polars"]
SET = "generate --count 150 --unsolvable 0.1 --steps --trace"
OUTPUTS = {
    # It begins with hundreds of hands that have no solution, where a library guesses its types.
    "table": "table --values 1..6 --target 100 --rate",
    "targets": "table --size 3 --unordered --targets 100..200 --rules whole",
    "set": f"{SET} --rules whole --closest",
    "verl": f"{SET} --format verl",
    "chat": f"{SET} --format chat",
}
FORMATS = {"parquet": "Parquet", "jsonl": "JSON Lines", "json": "JSON", "csv": "CSV"}
FILES = [
    (output, suffix)
    for output in OUTPUTS
    for suffix in FORMATS
    if "--format" not in OUTPUTS[output] or suffix in ("parquet", "jsonl")
]


def plain(value):
    """The value in lists and dicts, without the nulls that pad a table."""
    if isinstance(value, dict):
        return {key: plain(it) for key, it in value.items() if plain(it) is not None}
    if isinstance(value, list | np.ndarray):
        return [plain(it) for it in value]
    return None if pd.isna(value) else value


def rows_of(loaded):
    if isinstance(loaded, pd.DataFrame):
        return loaded.to_dict("records")
    return loaded.to_dicts() if isinstance(loaded, pl.DataFrame) else loaded.to_list()


@pytest.fixture
def load(manual):
    def run(library, row, **names):
        line = re.search(rf"^\| {row} \| {library} \| `(.*)` \|$", manual, re.MULTILINE)[1]
        modules = {"ds": datasets, "json": json, "pd": pd, "pl": pl}
        return rows_of(eval(line, modules | names))

    return run


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize(("output", "suffix"), FILES)
def test_each_output_loads(command, load, tmp_path, output, suffix, library):
    path = tmp_path / f"rows.{suffix}"
    command(OUTPUTS[output], "--output", path)
    rows = plain(load(library, FORMATS[suffix], path=str(path)))
    if suffix == "csv":
        with path.open(encoding="utf-8", newline="") as file:
            cells = list(csv.DictReader(file))
        assert len(rows) == len(cells) > 0
        for row, written in zip(rows, cells, strict=True):
            assert set(row) == {name for name, cell in written.items() if cell}
            for name, value in row.items():
                assert value == (written[name] if type(value) is str else json.loads(written[name]))
    elif suffix == "json":
        assert rows == plain(json.loads(path.read_bytes())["hands"])
    else:
        flags = [] if "--format" in OUTPUTS[output] else ["--format=jsonl"]
        expected = plain(command(OUTPUTS[output], *flags))
        for row in expected:
            if suffix == "parquet" and "closest" in row:
                row["closest"]["value"] = str(row["closest"]["value"])
        assert rows == expected


@pytest.mark.parametrize("library", LIBRARIES)
def test_parquet_keeps_fractions_and_long_numbers(command, load, tmp_path, library):
    path, values = tmp_path / "rows.parquet", f"1/3,2,{10**30}"
    command(f"table --size 2 --values {values} --target 6 --closest --output", path)
    rows = load(library, "Parquet", path=str(path))
    solved = make24.solve_many(rows, details=True, all=True, closest=True)
    assert solved == list(make24.table(size=2, values=values, target=6, closest=True))


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("layout", ["verl", "chat", "parquet"])
def test_sets_under_different_rules_load_and_score_together(
    command, load, tmp_path, layout, library
):
    paths, replies, expected = [], [], []
    for rules in ["classic", "countdown", "make10,join,in-order", "whole,powers"]:
        paths.append(str(tmp_path / f"{len(paths)}.parquet"))
        flags = f"--count 10 --rules {rules} --unsolvable {0.0 if rules == 'countdown' else 0.2}"
        command(f"generate {flags} --format {layout} --output", paths[-1])
        expected += command(f"generate {flags} --detail one")
        replies += [row["completion"] for row in command(f"generate {flags} --format chat")]
    rows = load(library, "Several sets", paths=paths)
    solved = make24.solve_many(rows, details=True)
    for key in ["cards", "target", "rules", "solvable"]:
        assert [it.get(key) for it in solved] == [it.get(key) for it in expected]
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    assert trl_reward(replies, **columns) == [1.0] * 40


def test_a_dask_cluster_writes_the_whole_table(root, program, command, tmp_path, monkeypatch):
    (tmp_path / "make24").symlink_to(program)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    folder, flags = tmp_path / "parts", ["--values=1..7", "--rules=whole", "--rate"]
    command("table --output", tmp_path / "whole.parquet", *flags)
    whole = pl.read_parquet(tmp_path / "whole.parquet")
    assert len(whole) == 7**4
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **local) as cluster:
        example = [sys.executable, root / "crates/python/examples/dask_table.py"]
        words = [*example, cluster.scheduler_address, folder, "11"]
        subprocess.run([*words, *flags], check=True, timeout=300)
        assert pl.read_parquet(folder).equals(whole)

        lost, *kept = sorted(folder.iterdir())
        lost.unlink()
        failed = subprocess.run([*words, "--size=0"], capture_output=True, text=True, timeout=300)
        assert failed.returncode != 0 and "shard 1: " in failed.stderr
        times = [it.stat().st_mtime_ns for it in kept]
        subprocess.run([*words, *flags], check=True, timeout=300)
        assert [it.stat().st_mtime_ns for it in kept] == times
    assert rows_of(pd.read_parquet(folder)[["count"]]) == whole.select("count").to_dicts()
    assert pl.read_parquet(folder).equals(whole)
