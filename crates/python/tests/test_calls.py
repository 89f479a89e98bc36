import itertools
import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import make24

HANDS = list(itertools.combinations_with_replacement(range(1, 14), 4))


@pytest.mark.parametrize(
    "cards",
    [
        (3, 3, 8, 8),
        "3, 3, 8♠, 8h",
        ["3", Fraction(3), Decimal("8.0"), 8.0],
        np.array([3, 3, 8, 8], dtype=np.uint8),
        np.array(["3", "3", "8", "8"]),
        [np.int64(3), np.int32(3), np.uint64(8), 8],
    ],
)
def test_cards_of_any_type(cards):
    assert make24.solve(cards, np.int16(24)) == "8 / (3 - 8 / 3)"


def test_numbers_stay_exact():
    big = 10**99
    assert make24.solve([big + 24, big]) == f"{big + 24} - {big}"
    assert make24.solve([np.uint64(2**64 - 1)], 2**64 - 1) == str(2**64 - 1)
    assert make24.solve([Decimal("100").normalize(), Decimal("1e-2")], 1) is not None
    assert [it["cards"] for it in make24.table(size=1, values=[Decimal("1E+2")])] == [[100]]
    values = make24.reachable([big, "1/3"], ops="*")
    assert values == [Fraction(big, 3)]
    assert make24.check(f"{big}*{big}", [big, big]).value == big * big


@pytest.mark.parametrize(
    ("error", "words", "cards", "options"),
    [
        (TypeError, "not true or false", [True, 24], {}),
        (TypeError, "not true or false", [np.True_, 24], {}),
        (TypeError, "not float", [0.1, 240], {}),
        (TypeError, "not float", [float("nan")], {}),
        (TypeError, "not null", [None], {}),
        (TypeError, "not bytes", b"3388", {}),
        (TypeError, "not a number", 24, {}),
        (TypeError, "not a list", np.ones((2, 2), dtype=int), {}),
        (TypeError, "the target", [24], {"target": True}),
        (TypeError, "'no_fraction'", [24], {"no_fraction": True}),
        (TypeError, "true or false", [24], {"fractions": "no"}),
        (TypeError, "'goal'", [24], {"goal": object()}),
        (TypeError, "details=True", [24], {"closest": True}),
        (TypeError, "not float", [24], {"target": 0.1}),
        (ValueError, "cannot read", [Decimal("NaN")], {}),
        (ValueError, "100 digits", [Decimal("1e999999")], {}),
        (ValueError, "with target_field", {"cards": [24], "goal": 10}, {}),
        (ValueError, "rpn", [24], {"engine": "rpn", "powers": True}),
        (ValueError, "did you mean 10", ["1O"], {}),
        (ValueError, "cannot read", ["\ud800"], {}),
        (ValueError, "at least one card", [], {}),
        (ValueError, "20 cards", itertools.count(), {}),
        (ValueError, "100 digits", [10**100], {}),
        (ValueError, "100 digits", [Fraction(1, 1 << 1_000_000)], {}),
        (ValueError, "choose from", [24], {"rules": "poker"}),
        (ValueError, "target", [24], {"rules": "countdown"}),
        (ValueError, "ops", [24], {"ops": "**"}),
        (ValueError, "timeout", [24], {"timeout": -1}),
        (ValueError, "max_memory", [24], {"max_memory": -1}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_are_named(error, words, cards, options):
    with pytest.raises(error, match=words):
        make24.solve(cards, **options)


def test_rules_and_their_overrides():
    for options in [{"fractions": False}, {"no_fractions": True}, {"rules": "whole"}]:
        assert make24.solve([3, 3, 8, 8], **options) is None
    assert make24.solve([3, 3, 8, 8], fractions=True, rules="whole")
    assert make24.solve([3, 3, 8, 8], 24, rules="countdown") == "3 * 8"
    assert make24.solve([2, 5], rules="make10") == "2 * 5"
    assert make24.solve("K Q 4", faces_as_10=True) is not None
    assert make24.solve("2 5 = 7") == "2 + 5"


def test_every_shared_case_has_its_reason(root):
    lines = (
        (root / "crates/game/tests/check/answers.jsonl").read_text(encoding="utf-8").splitlines()
    )
    cases = [json.loads(line) for line in lines]
    columns = [[case[name] for case in cases] for name in ("answer", "cards", "target")]
    assert [it.reason for it in make24.check_many(*columns)] == [it["expected"] for it in cases]


@pytest.mark.parametrize("threads", [1, 3])
def test_many_hands_give_what_single_calls_give(threads):
    hands = HANDS * 6
    solutions = make24.solve_many(np.array(hands), threads=threads)
    assert solutions == [make24.solve(hand) for hand in HANDS] * 6
    verdicts = make24.check_many(iter(solutions), hands, threads=threads)
    assert verdicts == list(map(make24.check, solutions, hands))
    assert sum(map(bool, verdicts)) == 1362 * 6


def test_many_hands_must_line_up():
    assert make24.solve_many([[2, 3], [2, 3]], np.array([6, 7])) == ["2 * 3", None]
    assert make24.solve_many([]) == make24.check_many([], []) == []
    for call in [
        lambda: make24.solve_many([[24]], [24, 24]),
        lambda: make24.solve_many([[24], [24]], [24]),
        lambda: make24.check_many(["24"], []),
        lambda: make24.check_many([], [[24]]),
    ]:
        with pytest.raises(ValueError, match="as many"):
            call()
    with pytest.raises(ValueError, match=r"hands\[1\]: cannot read card"):
        make24.solve_many([[24], ["?"]])


def test_records_are_those_of_the_command(command):
    assert list(make24.table()) == command("table --format jsonl")
    deck = {"size": 2, "values": [Fraction(1, 2), "K", 2**60], "unordered": True}
    flags = f"--size 2 --values 1/2,K,{2**60} --unordered --format jsonl"
    assert list(make24.table(**deck, targets=range(1, 27))) == command(
        f"table {flags} --targets 1..26"
    )
    rows = make24.table(**deck, target="13/2", rate=True, closest=True)
    assert list(rows) == command(f"table {flags} --target 13/2 --rate --closest")
    rows = make24.generate(50, seed=7, difficulty="hard", split="test", unsolvable=0.2)
    flags = "--count 50 --seed 7 --difficulty hard --split test --unsolvable 0.2"
    assert list(rows) == command(f"generate {flags}")
    assert [make24.hint("3 8 8/3", level=2)] == command("hint 3 8 8/3 --level 2 --json")


def test_a_set_leaves_out_what_it_is_told_to():
    first = [row["cards"] for row in make24.generate(1000)]
    rest = [row["cards"] for row in make24.generate(362, seed=1, exclude=first)]
    assert len({tuple(sorted(hand)) for hand in first + rest}) == 1362
    with pytest.raises(ValueError, match="only 362 exist"):
        make24.generate(363, exclude=first)


def test_a_huge_table_is_lazy():
    assert next(make24.table(size=7))["cards"] == [1] * 7


def test_an_endless_deck_is_refused():
    for values in [itertools.count(), itertools.repeat(1), range(0, 10**18, 2), range(10**18)]:
        with pytest.raises(ValueError, match="limit"):
            make24.table(values=values)


@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError])
def test_an_exception_from_an_argument_comes_through(error):
    def broken():
        yield 1
        raise error("own")

    for call in [
        make24.solve,
        lambda it: make24.solve_many([it]),
        lambda it: make24.table(values=it),
    ]:
        with pytest.raises(error, match="own"):
            call(broken())


@pytest.mark.parametrize("reply", [["24", "25"], iter([{"content": "24"}]), itertools.count()])
def test_a_reply_is_one_text_or_one_chat(reply):
    with pytest.raises(TypeError, match="one text or one chat"):
        make24.check(reply, [24])


def test_a_row_is_a_hand():
    row = {"nums": "3 3 8 8", "rules": "whole", "target": float("nan")}
    assert make24.solve(row) is make24.solve(json.dumps(row | {"target": None})) is None
    assert make24.solve(row, fractions=True) == "8 / (3 - 8 / 3)"
    assert make24.solve({"cards": [2, 3], "target": 6}, 5) == "2 * 3"
    named = {"cards_field": ["a", "b"], "target_field": "goal"}
    assert make24.solve({"a": 2, "b": 3, "goal": 5}, **named) == "2 + 3"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: make24.moves("3 8 8/3"), "moves 3 8 8/3 --json"),
        (lambda: make24.hint("1 2 3 4", lang="zh"), "hint 1 2 3 4 --lang zh --json"),
        (
            lambda: make24.solve([1, 1, 1, 1], factorials=True, steps=True, details=True),
            "solve 1 1 1 1 --factorials --steps --json",
        ),
        (
            lambda: make24.check_steps("2+3=5; 2*3=6; 6*4=24", "2 3 4", backtracking=True),
            "check 2 3 4 --backtracking --json --answer '2+3=5; 2*3=6; 6*4=24'",
        ),
        (
            lambda: next(make24.generate(1, rules="countdown", large=3, steps=True, trace=True)),
            "generate --count 1 --rules countdown --large 3 --steps --trace",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_call_gives_the_record_of_its_command(command, call, words):
    assert [call()] == command(words)


def test_each_reachable_value_has_its_solution():
    found = make24.reachable([2, 3, 7], solutions=True, negation=True)
    assert list(found) == make24.reachable([2, 3, 7], negation=True)
    assert all(
        make24.check_many(found.values(), [[2, 3, 7]] * len(found), found.keys(), negation=True)
    )


def test_verdicts_and_ratings_are_worded_in_the_language():
    assert not make24.check("4+6", [4, 6], lang="zh").message.isascii()
    assert not make24.rate([3, 3, 8, 8], lang="zh")["reasons"][0].isascii()
    assert make24.rate([1, 1]) is None


def test_prompts_follow_their_template():
    rows = make24.generate(2, size=range(2, 4), format="verl", prompt="{cards} -> {target}")
    for size, row in enumerate(rows, 2):
        cards = row["reward_model"]["ground_truth"]["numbers"]
        assert len(cards) == size
        assert row["prompt"] == [{"role": "user", "content": f"{str(cards)[1:-1]} -> 24"}]
    for options in [{"prompt": "{cards}"}, {"format": "html"}, {"format": "chat", "prompt": "?"}]:
        with pytest.raises(ValueError, match="format|prompt"):
            make24.generate(**options)
