//! The few words that change what a line says, in English, Chinese and Japanese.

/// Words that read as `=`.
pub const VERBS: &[&str] = &[
    "is", "equals", "equal", "makes", "make", "making", "gives", "give", "giving", "yields", "get",
    "gets", "evaluates", "simplifies", "results", "comes", "becomes", "produces", "totals", "等于",
    "等於", "是", "为", "為", "得", "得到", "得出", "算出", "即", "は", "で", "が", "と",
];

/// Symbols that read as verbs.
pub const ARROWS: &[&str] = &[
    "->", "=>", "==>", "→", "⇒", "≈", r"\to", r"\rightarrow", r"\Rightarrow", r"\implies",
    r"\approx",
];

/// Words that may stand beside a verb, as in `which gives us a total of`.
pub const FILLERS: &[&str] = &[
    "which", "that", "this", "it", "us", "you", "to", "in", "out", "a", "total", "of", "exactly",
    "indeed", "just",
];

/// Words that may lead up to a lone number that is the answer.
pub const LEADS: &[&str] = &[
    "is", "so", "be", "thus", "therefore", "是", "为", "為", "は",
];

/// Words beside a calculation that take it back, or calculate on.
pub const DENIALS: &[&str] = &[
    "not", "cannot", "never", "or", "wrong", "incorrect", "invalid", "fails", "squared", "cubed",
    "times", "plus", "minus", "divided", "multiplied", "twice", "negative", "不等", "不是", "不对",
    "不對", "不行", "不能", "不正", "错误", "錯誤", "或", "平方", "はない", "はありません",
    "ならない", "なりません", "間違", "❌", "✗", "✘",
];

/// Symbols that read as denials.
pub const INEQUALITIES: &[&str] = &[
    "!=", "≠", "<", ">", "<=", ">=", "~=", "≤", "≥", r"\ne", r"\neq", r"\le", r"\leq", r"\ge",
    r"\geq",
];

/// Words that narrow a claim, as in `it seemed impossible` or `no solution without fractions`.
pub const QUALIFIERS: &[&str] = &[
    "seemed", "looked", "thought", "first", "other", "than", "without", "unless", "if", "further",
    "simpler", "more", "其他", "其它", "似",
];

/// Words that keep a sentence from being a claim.
pub const DOUBTS: &[&str] = &[
    "if", "whether", "如果", "若", "是否", "不是无", "不是無", "并非", "並非", "もし", "ではない",
    "ではありません",
];

/// Words that say by themselves that there is no solution.
pub const CLAIMS: &[&str] = &[
    "impossible", "unsolvable", "nosolution", "无解", "無解", "没有解", "沒有解", "不可能",
    "算不出", "无法得", "无法算", "无法计算", "无法凑", "无法组", "无法用", "无法通过", "无法达",
    "無法得", "無法算", "解なし", "解無し", "解はありません", "解がありません", "解はない",
    "解がない", "存在しません", "作れません",
];

/// What there is `no` of.
pub const THINGS: &[&str] = &[
    "solution", "solutions", "expression", "combination", "way", "answer",
];

/// Words that may stand before one of [`THINGS`] or [`DONE`].
pub const KINDS: &[&str] = &[
    "valid", "possible", "such", "exact", "a", "any", "be", "have",
];

/// What it is `not`.
pub const DONE: &[&str] = &[
    "possible", "solvable", "solution", "solved", "made", "done", "reached", "achieved", "obtained",
    "formed", "exist",
];
