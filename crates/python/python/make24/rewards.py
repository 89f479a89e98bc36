"""Reward functions for verl and TRL. No text that a model writes can make them raise."""

from make24._native import compute_score, trl_reward

__all__ = ["compute_score", "trl_reward"]
