"""The type stubs offer the flags of the commands, and just what each function takes."""

import ast
import re
from pathlib import Path

import pytest

import make24
from make24 import _native

STUB = ast.parse(Path(make24.__file__).with_name("_native.pyi").read_text(encoding="utf-8"))
CLASSES = {it.name: it for it in STUB.body if isinstance(it, ast.ClassDef)}
ALIASES = {it.target.id: it.value for it in STUB.body if isinstance(it, ast.AnnAssign)}
FLAGS = _native._flags()

HAND = {"cards": [4, 6]}
CALLS = {
    "solve": {**HAND, "details": True},
    "solve_all": HAND,
    "solve_many": {"hands": [], "details": True},
    "reachable": HAND,
    "hint": HAND,
    "moves": HAND,
    "rate": HAND,
    "check": {"answer": "", **HAND},
    "check_steps": {"answer": "", **HAND},
    "check_many": {"answers": [], "hands": []},
    "compute_score": {"data_source": "", "solution_str": "", "ground_truth": HAND},
    "table": {},
    "generate": {"count": 1},
}


def members(name):
    if name == "TypedDict":
        return {}
    inherited = {key: it for base in CLASSES[name].bases for key, it in members(base.id).items()}
    return inherited | {it.target.id: it.annotation for it in CLASSES[name].body}


def keywords(function):
    """The type of each keyword, in any overload."""
    found = {}
    for it in STUB.body:
        if isinstance(it, ast.FunctionDef) and it.name == function:
            found |= {arg.arg: arg.annotation for arg in it.args.args + it.args.kwonlyargs}
            found |= members(it.args.kwarg.annotation.slice.id)
    return found


@pytest.mark.parametrize("function", FLAGS)
def test_every_flag_is_a_keyword_with_its_choices(function):
    offered = keywords(function)
    # What a hand reaches does not depend on a target.
    assert set(FLAGS[function]) - set(offered) == ({"target"} if function == "reachable" else set())
    for name, choices in FLAGS[function].items():
        if choices and (written := ast.unparse(offered[name])) != "int":
            written = ast.unparse(ALIASES.get(written, offered[name]))
            assert set(re.findall("'(.*?)'", written)) == set(choices), name


@pytest.mark.parametrize("function", CALLS)
def test_a_function_takes_what_its_stub_offers_and_no_more(function):
    def takes(name):
        try:
            getattr(_native, function)(**{name: None, **CALLS[function]})
        except (TypeError, ValueError) as error:
            return f"unexpected keyword argument '{name}'" not in str(error)
        return True

    names = {name for it in CALLS for name in keywords(it)}.union(*FLAGS.values())
    assert set(filter(takes, names)) == set(keywords(function))
