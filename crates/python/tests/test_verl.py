"""verl's own configuration and loader find the reward by the lines that the manual gives."""

import importlib.util
import re
import sys
import types
from pathlib import Path

import hydra
import pyarrow.parquet
import pytest

import make24


@pytest.fixture
def load_reward(monkeypatch):
    """Two of verl's packages import torch and Ray as they start, so they are entered bare."""
    folder = Path(importlib.util.find_spec("verl").origin).parent
    for name, path in {"verl": folder, "verl.utils": folder / "utils"}.items():
        package = types.ModuleType(name)
        package.__path__, package.DataProto = [str(path)], None
        monkeypatch.setitem(sys.modules, name, package)
    from verl.trainer.ppo.reward import get_custom_reward_fn

    def run(overrides):
        with hydra.initialize_config_dir(str(folder / "trainer/config"), version_base=None):
            return get_custom_reward_fn(hydra.compose("ppo_trainer", overrides))

    return run


def test_the_settings_in_the_manual_score_a_generated_set(load_reward, manual, command, tmp_path):
    overrides = re.findall(r"^ +(\+?reward\.\S+)", manual, re.MULTILINE)
    reward, path = load_reward(overrides), tmp_path / "train.parquet"
    flags = "generate --count 20 --rules whole,powers --unsolvable 0.2 --format"
    command(f"{flags} verl --output", path)
    rows = pyarrow.parquet.read_table(path).to_pylist()
    for row, chat in zip(rows, command(f"{flags} chat"), strict=True):
        # The keywords of verl's reward managers. The last two come with a reward model.
        call = {
            "data_source": row["data_source"],
            "ground_truth": row["reward_model"]["ground_truth"],
            "extra_info": row["extra_info"],
            "reward_router_address": "unused",
            "reward_model_tokenizer": object(),
        }
        right = reward(solution_str=chat["completion"][0]["content"], **call)
        assert right == {"score": 1.0, "acc": 1.0, "reason": "ok"}
        wrong = reward(solution_str="<answer>50 - 26</answer>", **call)
        assert wrong == {"score": 0.1, "acc": 0.0, "reason": "wrong_cards"}
        assert reward(solution_str=row["prompt"][0]["content"], **call)["score"] == 0.0


def test_the_path_of_the_file_loads_too(load_reward):
    reward = load_reward([f"reward.custom_reward_function.path='{make24.rewards.__file__}'"])
    assert reward(data_source="", solution_str="4*6", ground_truth={"numbers": [4, 6]}) == 1.0
