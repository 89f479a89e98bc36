from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, final

from typing_extensions import Self, Unpack

_Number: TypeAlias = SupportsIndex | Fraction | Decimal | str
_Cards: TypeAlias = Iterable[_Number] | str
_Range: TypeAlias = range | int | str
_Record: TypeAlias = dict[str, Any]
_Detail: TypeAlias = Literal["solvable", "one", "all"]
_Distinct: TypeAlias = Literal["tree", "commutative", "algebraic", "essential"]
_Notation: TypeAlias = Literal["ascii", "unicode", "rpn", "latex"]
_Reason: TypeAlias = Literal[
    "ok",
    "too_long",
    "no_answer",
    "syntax",
    "operator",
    "wrong_cards",
    "division_by_zero",
    "rule",
    "wrong_value",
]

class _Options(TypedDict, total=False):
    rules: str | dict[str, Any]
    fractions: bool
    no_fractions: bool
    negatives: bool
    no_negatives: bool
    positive: bool
    any_subset: bool
    ops: str
    faces_as_10: bool
    timeout: float
    max_memory: int
    engine: Literal["dp", "rpn", "dfs", "shapes"]
    threads: int

__all__ = [
    "GaveUp",
    "Records",
    "Verdict",
    "__version__",
    "check",
    "check_many",
    "check_steps",
    "compute_score",
    "generate",
    "hint",
    "rate",
    "reachable",
    "solve",
    "solve_all",
    "solve_many",
    "table",
]
__version__: str

class GaveUp(RuntimeError): ...

@final
class Verdict:
    def __new__(cls, reason: _Reason, value: _Number | None, message: str) -> Self: ...
    @property
    def correct(self) -> bool: ...
    @property
    def reason(self) -> _Reason: ...
    @property
    def value(self) -> int | Fraction | None: ...
    @property
    def message(self) -> str: ...
    def __bool__(self) -> bool: ...

@final
class Records(Iterator[_Record]):
    def __next__(self) -> _Record: ...

def solve(
    cards: _Cards,
    target: _Number | None = None,
    *,
    notation: _Notation = "ascii",
    **options: Unpack[_Options],
) -> str | None: ...
def solve_all(
    cards: _Cards,
    target: _Number | None = None,
    *,
    distinct: _Distinct = "essential",
    limit: int | None = None,
    notation: _Notation = "ascii",
    **options: Unpack[_Options],
) -> list[str]: ...
def solve_many(
    hands: Iterable[_Cards],
    target: _Number | Iterable[_Number] | None = None,
    *,
    notation: _Notation = "ascii",
    **options: Unpack[_Options],
) -> list[str | None]: ...
def reachable(
    cards: _Cards, targets: _Range | None = None, **options: Unpack[_Options]
) -> list[int | Fraction]: ...
def hint(
    cards: _Cards, target: _Number | None = None, *, level: int = 1, **options: Unpack[_Options]
) -> _Record: ...
def rate(
    cards: _Cards, target: _Number | None = None, **options: Unpack[_Options]
) -> _Record | None: ...
def check(
    answer: str | None, cards: _Cards, target: _Number | None = None, **options: Unpack[_Options]
) -> Verdict: ...
def check_steps(
    answer: str | None, cards: _Cards, target: _Number | None = None, **options: Unpack[_Options]
) -> _Record: ...
def check_many(
    answers: Iterable[str | None],
    hands: Iterable[_Cards],
    target: _Number | Iterable[_Number] | None = None,
    **options: Unpack[_Options],
) -> list[Verdict]: ...
def compute_score(
    data_source: object,
    solution_str: str | None,
    ground_truth: Mapping[str, Any],
    extra_info: object = None,
    *,
    format_score: float = 0.0,
    **options: Unpack[_Options],
) -> float: ...
def table(
    *,
    target: _Number | None = None,
    targets: _Range | None = None,
    size: int | None = None,
    values: _Cards | None = None,
    copies: int | None = None,
    unordered: bool = False,
    shard: str | None = None,
    detail: _Detail | None = None,
    distinct: _Distinct = "essential",
    limit: int | None = None,
    notation: _Notation = "ascii",
    closest: bool = False,
    rate: bool = False,
    **options: Unpack[_Options],
) -> Records: ...
def generate(
    count: int | None = None,
    seed: int | None = None,
    *,
    target: _Number | None = None,
    targets: _Range | None = None,
    size: int | None = None,
    values: _Cards | None = None,
    copies: int | None = None,
    difficulty: str | Iterable[str] | None = None,
    solutions: _Range | None = None,
    unsolvable: float = 0.0,
    split: Literal["train", "test"] | None = None,
    exclude: Iterable[_Cards] | None = None,
    detail: _Detail | None = None,
    distinct: _Distinct = "essential",
    limit: int | None = None,
    notation: _Notation = "ascii",
    **options: Unpack[_Options],
) -> Records: ...
