"""Budgets, signals, threads, pickling and forks."""

import multiprocessing
import pickle
import signal
import threading

import pytest

import make24
from make24.rewards import compute_score, trl_reward

PRIMES = [1009, 1013, 1019, 1021, 1031, 1033, 1039, 1049, 1051, 1061, 1063, 1069]
FAR = 10**30 + 57
ENDLESS = {
    "solve": lambda **options: make24.solve(PRIMES, FAR, **options),
    "solve_all": lambda **options: make24.solve_all(PRIMES, FAR, **options),
    "solve_many": lambda **options: make24.solve_many([[1]] + [PRIMES] * 50, FAR, **options),
    "hint": lambda **options: make24.hint(PRIMES, FAR, **options),
    "moves": lambda **options: make24.moves(PRIMES, FAR, **options),
    "reachable": lambda **options: make24.reachable(PRIMES, **options),
    "check": lambda **options: make24.check("no solution", PRIMES, FAR, **options),
    "check_many": lambda **options: make24.check_many(
        ["no solution"] * 50, [PRIMES] * 50, FAR, **options
    ),
    "rate": lambda **options: make24.rate(PRIMES, FAR, **options),
    "generate": lambda **options: list(
        make24.generate(1, size=12, values=PRIMES, copies=1, target=FAR, **options)
    ),
}

REWARDS = {
    "compute_score": lambda **options: [
        compute_score("", "no solution", {"numbers": PRIMES, "target": FAR}, **options)
    ],
    "trl_reward": lambda **options: trl_reward(
        ["no solution"], nums=[PRIMES], target=[FAR], **options
    ),
}


def endless_table(**options):
    return make24.table(size=12, values=PRIMES, copies=1, unordered=True, target=FAR, **options)


@pytest.mark.parametrize("name", ENDLESS)
def test_a_spent_budget_raises_its_own_exception(name):
    with pytest.raises(make24.GaveUp, match="timeout"):
        ENDLESS[name](timeout=0.05)


def test_a_table_marks_the_hands_that_it_gave_up_on():
    assert [row["solvable"] for row in endless_table(timeout=0.05)] == [None]


@pytest.mark.parametrize("name", REWARDS)
def test_a_claim_that_cannot_be_decided_earns_nothing(name):
    assert REWARDS[name](timeout=0.05, format_score=0.1) == [0.0]


@pytest.mark.parametrize("name", [*ENDLESS, *REWARDS, "table"])
def test_ctrl_c_from_another_thread_stops_a_search(name):
    # The timer can fire only if the GIL is free, and the search ends only if it looks for signals.
    call = (ENDLESS | REWARDS).get(name, lambda: list(endless_table()))
    # A process that a script starts in the background ignores Ctrl-C until it is told otherwise.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt) as caught:
        timer.start()
        call()
        timer.cancel()
    assert caught.value.__context__ is None
    assert make24.solve([4, 6]) is not None


def test_functions_results_and_errors_pickle():
    functions = [getattr(make24, name) for name in make24.__all__ if name != "rewards"]
    verdicts = [make24.check(it, [1, 2, 7, 7]) for it in ["7*7/2*1", "(7*7-1)/2", ""]]
    for thing in [*functions, *verdicts, compute_score, trl_reward]:
        assert pickle.loads(pickle.dumps(thing)) == thing
    assert type(pickle.loads(pickle.dumps(make24.GaveUp("why")))) is make24.GaveUp


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_go_on_after_the_parent_used_threads(method):
    hands = [row["cards"] for row in make24.table(unordered=True)]
    solutions = make24.solve_many(hands, threads=2)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(make24.solve_many, [hands] * 2).get(60) == [solutions] * 2
        verdicts = pool.apply_async(make24.check_many, (solutions, hands)).get(60)
    assert verdicts == make24.check_many(solutions, hands)
