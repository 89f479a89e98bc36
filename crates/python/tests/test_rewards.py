import functools
import json
import random
from types import MappingProxyType

import datasets
import numpy as np
import pytest

import make24
from make24.rewards import compute_score, trl_reward

TRUTH = {"numbers": [2, 3, 5, 9], "target": 24}
GOOD, BAD = "<answer>(9-5)*3*2</answer>", "<answer>2+3+5+9</answer>"


def test_scores():
    replies = [GOOD, BAD, "Answer: 4*6", "<answer>2**3</answer>", "7", None]
    assert [compute_score("make24", it, TRUTH) for it in replies] == [1, 0, 0, 0, 0, 0]
    partial = [compute_score("make24", it, TRUTH, format_score=0.1) for it in replies]
    assert partial == [1, 0.1, 0.1, 0, 0, 0]


def test_the_call_that_verl_makes():
    truth = MappingProxyType({"numbers": np.array([2, 3, 5, 9]), "target": np.int64(24)})
    score = compute_score(data_source="x", solution_str=GOOD, ground_truth=truth, extra_info={})
    assert score == 1.0
    with pytest.raises(ValueError, match="numbers"):
        compute_score("x", GOOD, {"target": 24})
    assert compute_score("x", GOOD, json.dumps(TRUTH)) == 1.0
    with pytest.raises(TypeError, match="a dict"):
        compute_score("x", "24", "24")


def test_a_slip_is_never_scored():
    with pytest.raises(TypeError, match="'strictt'"):
        compute_score("x", GOOD, TRUTH, strictt=True)
    with pytest.raises(TypeError, match="'strictt'"):
        trl_reward([GOOD], nums=[[2, 3, 5, 9]], strictt=True)
    for name in ["goal", "target_number", "targets"]:
        with pytest.raises(ValueError, match=name):
            compute_score("x", GOOD, {"numbers": [2, 3, 5, 9], name: 19})
        for column in [[19], [19, 19], np.array([19])]:
            with pytest.raises(ValueError, match=name):
                trl_reward([GOOD], nums=[[2, 3, 5, 9]], **{name: column})
    assert trl_reward([GOOD, BAD], nums=["2 3 5 9"] * 2, goal=[19] * 2, target_field="goal") == [
        0,
        1,
    ]


def test_a_column_is_never_taken_for_an_option():
    columns = {"nums": [TRUTH["numbers"]], "steps": [["9 - 5 = 4"]], "thinking": ["hm"]}
    assert trl_reward([GOOD], **columns, log_metric=print, environments=None) == [1.0]
    assert trl_reward([GOOD], nums=columns["nums"], thinking=True) == [0.0]


def test_keywords_override_the_rules_of_a_row():
    truth = {**TRUTH, "target": 6, "rules": {"rules": "countdown", "ops": None}}
    assert compute_score("x", "2*3", truth) == 1.0
    assert compute_score("x", "2*3", truth, any_subset=False) == 0.0


def test_no_solution_is_right_only_for_an_unsolvable_hand():
    reply = "<answer>No solution.</answer>"
    assert compute_score("x", reply, {"numbers": [1, 1, 1, 1], "solvable": False}) == 1.0
    assert compute_score("x", "no idea", {"numbers": [1, 1, 1, 1], "solvable": False}) == 0.0
    assert compute_score("x", reply, {**TRUTH, "solvable": True}) == 0.0
    assert compute_score("x", reply, TRUTH) == 0.0


def test_no_text_raises():
    rng = random.Random(24)
    pieces = [*"0123456789+-*/()=.{}\\\0\n×²", "\ud800", "\udfff", "<answer>", r"\boxed{", r"\frac"]
    replies = ["".join(rng.choices(pieces, k=rng.randrange(12))) for _ in range(20_000)]
    replies += ["9**9**9**9", "(" * 5_000_000, "9" * 100_000, "__import__('os')"]
    replies += ["9^9^9^9", "(99!)!", "1" + "!" * 1000, "{", '{"answer": [1]}']
    for options in [{}, {"backtracking": True}, {"rules": "powers,factorials,roots,join"}]:
        assert set(trl_reward(replies, nums="1 1 1 1", target=9973, **options)) == {0.0}
    assert compute_score("x", "\ud83d" + GOOD, TRUTH) == 1.0


@pytest.mark.parametrize("column", ["nums", "numbers", "cards"])
def test_trl_takes_plain_and_chat_completions(column):
    completions = [
        GOOD,
        [{"role": "assistant", "content": GOOD}],
        [{"role": "assistant", "content": [{"type": "text", "text": GOOD}]}],
        [{"role": "assistant", "content": BAD}, {"role": "tool", "content": GOOD}],
        [{"role": "assistant", "content": None}],
        [],
    ]
    columns = {column: [TRUTH["numbers"]] * 6, "prompts": [""] * 6, "trainer_state": object()}
    assert trl_reward(completions=completions, **columns) == [1, 1, 1, 0, 0, 0]
    lenient = functools.partial(trl_reward, format_score=0.5, rules="whole")
    assert lenient(completions, target=[24] * 3 + [19] * 3, **columns) == [1, 1, 1, 1, 0, 0]
    with pytest.raises(ValueError, match="rows"):
        trl_reward(completions, target=[24], **columns)


def score_row(row):
    truth = row["reward_model"]["ground_truth"]
    solution = make24.solve(truth["numbers"], truth["target"], rules=truth.get("rules"))
    reply = f"<answer>{solution or 'no solution'}</answer>"
    return {"right": compute_score("make24", reply, truth), "wrong": compute_score("", "0", truth)}


@pytest.mark.parametrize("flags", ["--unsolvable 0.25", "--rules countdown"])
def test_a_generated_file_is_scored_through_datasets(command, tmp_path, flags):
    path = tmp_path / "train.jsonl"
    command(f"generate --count 40 --format verl {flags} --output {path}")
    rows = datasets.Dataset.from_json(str(path), cache_dir=str(tmp_path))
    scored = rows.map(score_row, num_proc=2)
    assert (list(scored["right"]), list(scored["wrong"])) == ([1.0] * 40, [0.0] * 40)
