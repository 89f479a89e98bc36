"""An exact, fast solver, checker and puzzle generator for the 24 game and its relatives.

>>> import make24
>>> make24.solve([3, 3, 8, 8])
'8 / (3 - 8 / 3)'
>>> make24.check("8 ÷ (3 − 8/3) = 24", [3, 3, 8, 8]).correct
True

Cards are a sequence of int, Fraction, str or NumPy integers, one string such as "A 5 5 5", or a
row of a table or a set. Each flag of the `make24` command is a keyword. Every function takes:

rules         "classic", "whole", "make10", "krypto" or "countdown", or such as "whole,ops=+-"
fractions     whether a step may make a fraction
negatives     whether a step may make a negative number
positive      whether every step must make more than zero
any_subset    whether cards may be left unused
ops           which of the four operators may be used, such as "+-*"
powers, factorials, roots, negation, join, in_order, max_digits
              the wider rules
faces_as_10   whether J, Q and K are worth 10
lang          "en" or "zh", for verdicts, hints and ratings
timeout       seconds for one hand before GaveUp is raised (60)
max_memory    bytes before GaveUp is raised (2 GiB)
engine        "dp", "rpn", "dfs" or "shapes"
threads       for calls on many hands (one for each core)
"""

from make24 import rewards
from make24._native import (
    GaveUp,
    Verdict,
    check,
    check_many,
    check_steps,
    generate,
    hint,
    moves,
    rate,
    reachable,
    solve,
    solve_all,
    solve_many,
    table,
)
from make24._native import __version__ as __version__

__all__ = [
    "GaveUp",
    "Verdict",
    "check",
    "check_many",
    "check_steps",
    "generate",
    "hint",
    "moves",
    "rate",
    "reachable",
    "rewards",
    "solve",
    "solve_all",
    "solve_many",
    "table",
]
