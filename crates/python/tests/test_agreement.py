"""The command, the package and the rewards give the same puzzles and the same verdicts."""

import csv
import itertools
import json
import os
import random
import re
from pathlib import Path

import pyarrow.parquet
import pytest

import make24
from make24.rewards import compute_score, trl_reward

SWITCHES = (
    "no_fractions no_negatives positive any_subset faces_as_10 "
    "powers factorials roots negation join in_order"
).split()


def read(path):
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            return list(csv.DictReader(file))
        if path.suffix == ".jsonl":
            return [json.loads(line) for line in file]
        whole = json.load(file)
        return [{"rules": whole["rules"], **row} for row in whole["hands"]]


def as_flags(options):
    words = {f"--{name.replace('_', '-')}": value for name, value in options.items()}
    return [flag if value is True else f"{flag}={value}" for flag, value in words.items()]


def as_keywords(flags):
    words = re.findall(r"--([a-z0-9-]+)(?:[ =](?!--)(\S+))?", flags)
    return {name.replace("-", "_"): value or True for name, value in words}


@pytest.fixture
def judge(command):
    """Whether each reply to its row is correct, once every front end has said the same."""

    def run(replies, rows, **options):
        lines = [{**row, "completion": reply} for reply, row in zip(replies, rows, strict=True)]
        printed = command("check --input -", *as_flags(options), rows=lines)
        verdicts = make24.check_many(replies, rows, **options)
        assert [(it.reason, it.message) for it in verdicts] == [
            (it["reason"], it["message"]) for it in printed
        ]
        options["format_score"] = 0.25
        scores = [
            compute_score("", reply, row, details=True, **options)
            for reply, row in zip(replies, rows, strict=True)
        ]
        assert [(it["reason"], it["acc"], it["score"] == 1) for it in scores] == [
            (it["reason"], it["correct"], it["correct"]) for it in printed
        ]
        columns = {name: [row.get(name) for row in rows] for name in set().union(*rows)}
        chats = [
            [{"role": "assistant", "content": it}] if type(it) is str else it for it in replies
        ]
        for completions in replies, chats:
            assert trl_reward(completions, **columns | options) == [it["score"] for it in scores]
        return [it.correct for it in verdicts]

    return run


@pytest.mark.parametrize("name", ["replies", "replies-24", "replies-countdown"])
def test_every_front_end_gives_a_known_reply_its_verdict(root, judge, name):
    folder = root / "crates/game/tests"
    if name != "replies":
        folder = Path(os.environ.get("MAKE24_REFERENCE") or root.parent / "shared/reference")
        if not folder.is_dir() and not os.environ.get("MAKE24_REFERENCE"):
            pytest.skip("the published replies are not part of the project")
    cases = read(folder / f"{name}.jsonl")
    assert len(cases) > 50
    for flags in {case.get("flags", "") for case in cases}:
        group = [case for case in cases if case.get("flags", "") == flags]
        rows = [{"cards": case["cards"], "target": case["target"]} for case in group]
        found = judge([case["answer"] for case in group], rows, **as_keywords(flags))
        assert found == [case["expected"] for case in group], flags


def random_rules(rng):
    rules = {"rules": rng.choice(["classic", "whole", "make10", "krypto", "countdown"])}
    if rng.random() < 0.4:
        rules["ops"] = rng.choice(["+-", "+*", "+-*", "+*/"])
    return rules | dict.fromkeys(rng.sample(SWITCHES, rng.randrange(4)), True)


def replies_to(records):
    """For each record, its solution, then one that other rules allow, then that there is none."""
    own = [(it["solutions"] or [""])[0] for it in records]
    wide = {"any_subset": True, "join": True, "powers": True}
    other = [make24.solve(it["cards"], it["target"], **wide) or "" for it in records]
    return [f"<answer>{it}</answer>" for it in own + other + ["no solution"] * len(records)]


@pytest.mark.parametrize("seed", range(24))
def test_files_under_random_rules_keep_their_puzzles_and_verdicts(command, judge, tmp_path, seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    formats = {f"rows.{it}": [] for it in ["jsonl", "json", "csv", "parquet"]}
    if seed % 2:
        name, options = "table", {"size": 3, "values": "1,2,7", "target": rng.randrange(1, 17)}
    else:
        name, options = "generate", {"size": 3, "values": "1..9", "targets": "2..40"}
        options |= {"count": 12, "seed": seed, "unsolvable": 0.25}
        for layout, suffix in itertools.product(["verl", "chat"], ["jsonl", "parquet"]):
            formats[f"{layout}.{suffix}"] = ["--format", layout]
    options |= rules
    records = list(getattr(make24, name)(**options))
    assert records == command(f"{name} --format jsonl", *as_flags(options))

    # What is expected comes from the options themselves, and from no row.
    hands, targets = ([it[key] for it in records] * 3 for key in ["cards", "target"])
    replies = replies_to(records)
    expected = list(map(bool, make24.check_many(replies, hands, targets, **rules)))
    solvable = [it["solvable"] for it in records]
    assert expected[: len(records)] == solvable == [not it for it in expected[-len(records) :]]
    solved = make24.solve_many(hands, targets, details=True, **rules)

    for file, flags in formats.items():
        command(name, *as_flags(options), *flags, "--output", tmp_path / file)
        rows = read(tmp_path / file)
        if flags:
            assert rows == list(make24.generate(format=flags[1], **options)), file
        assert make24.solve_many(rows * 3, details=True) == solved, file
        assert judge(replies, rows * 3) == expected, file
        if "chat" in flags:
            assert all(judge([row["completion"] for row in rows], rows, steps=True)), file


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "verl.jsonl"])
def test_the_sets_of_the_first_release_open_and_score(root, judge, suffix):
    folder = root / "crates/cli/tests/fixtures/0.1.0"
    records, rows = read(folder / "whole.jsonl"), read(folder / f"whole.{suffix}")
    # Of these, only the verl rows and the head of the JSON file state their rules.
    options = {} if suffix in ("json", "verl.jsonl") else {"rules": "whole"}
    solved = make24.solve_many(rows, details=True, **options)
    assert [(it["cards"], it["solvable"], it["rules"]) for it in solved] == [
        (it["cards"], it["solvable"], "whole") for it in records
    ]
    replies = [(it["solutions"] or ["no solution"])[0] for it in records]
    assert all(judge(replies, rows, **options))
    assert not any(judge(["1 + 1"] * len(rows), rows, **options))


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv"])
def test_the_target_tables_of_the_first_release_open(root, suffix):
    folder = root / "crates/cli/tests/fixtures/0.1.0"
    found = [make24.reachable(row, "1..9") for row in read(folder / f"targets.{suffix}")]
    assert found == [row["reachable"] for row in read(folder / "targets.jsonl")]
