"""Reward functions for verl and TRL. No text that a model writes can make them raise."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from make24._native import compute_score

__all__ = ["compute_score", "trl_reward"]

_CARD_COLUMNS = ("nums", "numbers", "cards")
_OTHER_COLUMNS = ("target", "rules", "solvable")


def trl_reward(
    completions: Sequence[Any], *, format_score: float = 0.0, **columns: Any
) -> list[float]:
    """TRL's reward function: for each plain or chat completion, 1.0 if it is correct, else 0.0.

    The cards come from the column `nums`, `numbers` or `cards`. `target`, `rules` and `solvable`
    are optional, each a column or one value for all rows; they mean what they mean in the ground
    truth of `compute_score`. Other columns are ignored.
    """
    cards = [name for name in _CARD_COLUMNS if columns.get(name) is not None]
    if not cards:
        raise ValueError("the cards must be in a column named nums, numbers or cards")
    truths: list[dict[str, Any]] = [{} for _ in completions]
    for name in (*cards, *(name for name in _OTHER_COLUMNS if name in columns)):
        for truth, value in zip(truths, _column(name, columns[name], len(truths)), strict=True):
            truth[name] = value
    return [
        compute_score(None, _text(completion), truth, format_score=format_score)
        for completion, truth in zip(completions, truths, strict=True)
    ]


def _column(name: str, value: Any, rows: int) -> list[Any]:
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        return [value] * rows
    column = list(value)
    if len(column) != rows:
        raise ValueError(f"the column {name} has {len(column)} rows for {rows} completions")
    return column


def _text(completion: Any) -> Any:
    """The text of a completion. In a chat that is the assistant's last message, not a tool's."""
    if isinstance(completion, str):
        return completion
    if isinstance(completion, (list, tuple)):
        own = [it for it in completion if it.get("role", "assistant") == "assistant"]
        completion = own[-1] if own else None
    content = completion.get("content") if isinstance(completion, dict) else completion
    if isinstance(content, list):
        return "".join(part.get("text") or "" for part in content)
    return content
