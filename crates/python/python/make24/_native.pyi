from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, final, overload

from typing_extensions import Self, Unpack

_Number: TypeAlias = SupportsIndex | Fraction | Decimal | str
_Cards: TypeAlias = Iterable[_Number] | str
_Hand: TypeAlias = _Cards | Mapping[str, Any]
_Reply: TypeAlias = str | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
_Targets: TypeAlias = _Number | Iterable[_Number] | None
_Range: TypeAlias = range | int | str
_Record: TypeAlias = dict[str, Any]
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
    "solvable",
]

class _Options(TypedDict, total=False):
    rules: str | Mapping[str, Any] | None
    ops: str
    fractions: bool
    no_fractions: bool
    negatives: bool
    no_negatives: bool
    positive: bool
    no_positive: bool
    any_subset: bool
    all_cards: bool
    powers: bool
    no_powers: bool
    factorials: bool
    no_factorials: bool
    roots: bool
    no_roots: bool
    negation: bool
    no_negation: bool
    join: bool
    no_join: bool
    in_order: bool
    any_order: bool
    faces_as_10: bool
    no_faces_as_10: bool
    max_digits: int
    lang: Literal["en", "zh"]
    timeout: float
    max_memory: int | str
    engine: Literal["dp", "rpn", "dfs", "shapes"]
    threads: int

class _HandOptions(_Options, total=False):
    cards_field: str | Iterable[str]
    target_field: str

class _ReplyOptions(_HandOptions, total=False):
    backtracking: bool
    strict: bool
    thinking: bool

class _Query(TypedDict, total=False):
    detail: Literal["solvable", "one", "all"] | None
    all: bool
    limit: int | None
    distinct: _Distinct
    closest: bool
    no_closest: bool
    rate: bool
    notation: _Notation

class _Deck(TypedDict, total=False):
    target: _Number | None
    targets: _Range | None
    values: _Cards | None
    copies: int | None

class _SolveOptions(_HandOptions, _Query, total=False):
    steps: bool

class _TableOptions(_Options, _Query, _Deck, total=False):
    size: int | None
    unordered: bool
    shard: str | None

class _GenerateOptions(_SolveOptions, _Deck, total=False):
    size: _Range | None
    large: int | None
    difficulty: str | Iterable[str] | None
    solutions: _Range | None
    unsolvable: float | str
    split: Literal["train", "test"] | None
    trace: bool
    max_steps: int | None

class _Scores(TypedDict):
    score: float
    acc: float
    reason: _Reason

__all__ = [
    "GaveUp",
    "Records",
    "Verdict",
    "__version__",
    "_flags",
    "check",
    "check_many",
    "check_steps",
    "compute_score",
    "generate",
    "hint",
    "moves",
    "rate",
    "reachable",
    "solve",
    "solve_all",
    "solve_many",
    "table",
    "trl_reward",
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

@overload
def solve(
    cards: _Hand,
    target: _Number | None = None,
    *,
    details: Literal[False] = False,
    notation: _Notation = "ascii",
    **options: Unpack[_HandOptions],
) -> str | None: ...
@overload
def solve(
    cards: _Hand,
    target: _Number | None = None,
    *,
    details: Literal[True],
    **options: Unpack[_SolveOptions],
) -> _Record: ...
def solve_all(
    cards: _Hand,
    target: _Number | None = None,
    *,
    distinct: _Distinct = "essential",
    limit: int | None = None,
    notation: _Notation = "ascii",
    **options: Unpack[_HandOptions],
) -> list[str]: ...
@overload
def solve_many(
    hands: Iterable[_Hand],
    target: _Targets = None,
    *,
    details: Literal[False] = False,
    notation: _Notation = "ascii",
    **options: Unpack[_HandOptions],
) -> list[str | None]: ...
@overload
def solve_many(
    hands: Iterable[_Hand],
    target: _Targets = None,
    *,
    details: Literal[True],
    **options: Unpack[_SolveOptions],
) -> list[_Record]: ...
@overload
def reachable(
    cards: _Hand,
    targets: _Range | None = None,
    *,
    solutions: Literal[False] = False,
    **options: Unpack[_HandOptions],
) -> list[int | Fraction]: ...
@overload
def reachable(
    cards: _Hand,
    targets: _Range | None = None,
    *,
    solutions: Literal[True],
    notation: _Notation = "ascii",
    **options: Unpack[_HandOptions],
) -> dict[int | Fraction, str]: ...
def hint(
    cards: _Hand, target: _Number | None = None, *, level: int = 1, **options: Unpack[_HandOptions]
) -> _Record: ...
def moves(
    cards: _Hand, target: _Number | None = None, **options: Unpack[_HandOptions]
) -> _Record: ...
def rate(
    cards: _Hand, target: _Number | None = None, **options: Unpack[_HandOptions]
) -> _Record | None: ...
def check(
    answer: _Reply,
    cards: _Hand,
    target: _Number | None = None,
    *,
    steps: bool = False,
    **options: Unpack[_ReplyOptions],
) -> Verdict: ...
def check_steps(
    answer: _Reply, cards: _Hand, target: _Number | None = None, **options: Unpack[_ReplyOptions]
) -> _Record: ...
def check_many(
    answers: Iterable[_Reply],
    hands: Iterable[_Hand],
    target: _Targets = None,
    *,
    steps: bool = False,
    **options: Unpack[_ReplyOptions],
) -> list[Verdict]: ...
@overload
def compute_score(
    data_source: object,
    solution_str: _Reply,
    ground_truth: Mapping[str, Any] | str,
    extra_info: object = None,
    *,
    format_score: float = 0.0,
    details: Literal[False] = False,
    reward_router_address: object = None,
    reward_model_tokenizer: object = None,
    target: _Number | None = None,
    steps: bool = False,
    **options: Unpack[_ReplyOptions],
) -> float: ...
@overload
def compute_score(
    data_source: object,
    solution_str: _Reply,
    ground_truth: Mapping[str, Any] | str,
    extra_info: object = None,
    *,
    format_score: float = 0.0,
    details: Literal[True],
    reward_router_address: object = None,
    reward_model_tokenizer: object = None,
    target: _Number | None = None,
    steps: bool = False,
    **options: Unpack[_ReplyOptions],
) -> _Scores: ...
def trl_reward(
    completions: Iterable[_Reply], *, format_score: float = 0.0, **columns: Any
) -> list[float]: ...
def table(**options: Unpack[_TableOptions]) -> Records: ...
def generate(
    count: int | None = None,
    seed: int | None = None,
    *,
    format: Literal["jsonl", "verl", "chat"] | None = None,
    prompt: str | None = None,
    exclude: Iterable[_Hand] | None = None,
    **options: Unpack[_GenerateOptions],
) -> Records: ...
def _flags() -> dict[str, dict[str, list[str]]]: ...
