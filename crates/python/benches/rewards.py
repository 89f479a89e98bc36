"""Times the checker against the usual scorer of a regular expression and `eval`.

Run it with the package installed: python benches/rewards.py [--seed N] [--count N]
It exits with 1 if a speed-up is below its goal.
"""

import argparse
import random
import re
import sys
import time
from collections.abc import Callable
from typing import Any

import make24
from make24.rewards import compute_score, trl_reward

ANSWER = re.compile(r"<answer>(.*?)</answer>", re.DOTALL)
NUMBER = re.compile(r"\d+")
ARITHMETIC = re.compile(r"[\d+\-*/().\s]+")
ROUNDS = 7


def baseline(data_source: str, reply: str, truth: dict[str, Any]) -> float:
    """The scorer that training code commonly uses, with its patterns compiled ahead."""
    found = ANSWER.findall(reply)
    if not found or not ARITHMETIC.fullmatch(answer := found[-1].strip()):
        return 0.0
    if sorted(map(int, NUMBER.findall(answer))) != sorted(truth["numbers"]):
        return 0.0
    try:
        return float(abs(eval(answer, {"__builtins__": None}) - truth["target"]) < 1e-5)
    except (ArithmeticError, SyntaxError):
        return 0.0


def guess(cards: list[int], rng: random.Random) -> str:
    """A random expression of the cards."""
    parts = [str(card) for card in rng.sample(cards, len(cards))]
    while len(parts) > 1:
        at = rng.randrange(len(parts) - 1)
        parts[at : at + 2] = [f"({parts[at]} {rng.choice('+-*/')} {parts[at + 1]})"]
    return parts[0][1:-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=24)
    parser.add_argument("--count", type=int, default=50_000)
    args = parser.parse_args()

    # Half of the replies hold a solution if there is one, and the rest a guess.
    rng = random.Random(args.seed)
    hands = [rng.choices(range(1, 14), k=4) for _ in range(args.count)]
    replies = [
        f"<answer>{solution if solution and rng.random() < 0.5 else guess(hand, rng)}</answer>"
        for hand, solution in zip(hands, make24.solve_many(hands), strict=True)
    ]
    rows = [(it, {"numbers": hand, "target": 24}) for it, hand in zip(replies, hands, strict=True)]
    runs: dict[str, tuple[int, Callable[[], list[Any]]]] = {
        "regex and eval": (0, lambda: [baseline("", reply, truth) for reply, truth in rows]),
        "compute_score": (10, lambda: [compute_score("", reply, truth) for reply, truth in rows]),
        "check_many": (10, lambda: make24.check_many(replies, hands)),
        "check_many, 1 thread": (0, lambda: make24.check_many(replies, hands, threads=1)),
        "trl_reward": (0, lambda: trl_reward(replies, nums=hands)),
    }

    expected = [bool(baseline("", reply, truth)) for reply, truth in rows]
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(ROUNDS):
        for name, (_, run) in runs.items():
            start = time.perf_counter()
            scores = run()
            best[name] = min(best[name], time.perf_counter() - start)
            assert list(map(bool, scores)) == expected, f"{name} disagrees with the baseline"
            del scores

    print(f"{args.count} short replies, {sum(expected)} correct; best of {ROUNDS} rounds")
    missed = False
    for name, (goal, _) in runs.items():
        ratio = best["regex and eval"] / best[name]
        note = f"  (goal {goal}x: {'met' if ratio >= goal else 'MISSED'})" if goal else ""
        print(f"{name:22}{best[name] / args.count * 1e6:7.2f} us a reply {ratio:6.1f}x{note}")
        missed |= ratio < goal
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
