//! The few words that change what a line says, in English, Chinese and Japanese.
//!
//! Chinese and Japanese put no spaces between words, so there a "word" is a whole phrase.

use make24_expr::{Faces, read_card};

use super::{after, before};

/// Words that read as `=`.
const VERBS: &[&str] = &[
    "is",
    "equals",
    "equal",
    "makes",
    "make",
    "making",
    "gives",
    "give",
    "giving",
    "yields",
    "get",
    "gets",
    "evaluates",
    "simplifies",
    "results",
    "comes",
    "becomes",
    "produces",
    "totals",
    "等于",
    "等於",
    "是",
    "为",
    "為",
    "得",
    "得到",
    "得出",
    "算出",
    "即",
    "は",
    "で",
    "が",
    "と",
];
const ARROWS: &[&str] = &[
    "->",
    "=>",
    "==>",
    "→",
    "⇒",
    "≈",
    r"\to",
    r"\rightarrow",
    r"\Rightarrow",
    r"\implies",
    r"\approx",
];
/// Words that may stand beside a verb, as in `which gives us a total of`.
const FILLERS: &[&str] = &[
    "which", "that", "this", "it", "us", "you", "to", "in", "out", "a", "total", "of", "exactly",
    "indeed", "just",
];
/// Words that may lead up to a lone number that is the answer.
const LEADS: &[&str] = &["is", "so", "be", "thus", "therefore", "是", "为", "為", "は"];
/// Words beside a calculation that take it back, or calculate on.
const DENIALS: &[&str] = &[
    "not",
    "cannot",
    "never",
    "or",
    "wrong",
    "incorrect",
    "invalid",
    "fails",
    "squared",
    "cubed",
    "times",
    "plus",
    "minus",
    "divided",
    "multiplied",
    "twice",
    "negative",
    "不等",
    "不是",
    "不对",
    "不對",
    "不行",
    "不能",
    "不正",
    "错误",
    "錯誤",
    "或",
    "平方",
    "はない",
    "はありません",
    "ならない",
    "なりません",
    "間違",
    "❌",
    "✗",
    "✘",
];
const INEQUALITIES: &[&str] = &[
    "!=", "≠", "<", ">", "<=", ">=", "~=", "≤", "≥", r"\ne", r"\neq", r"\le", r"\leq", r"\ge",
    r"\geq",
];
/// Words that narrow a claim, as in `it seemed impossible` or `no solution without fractions`.
const QUALIFIERS: &[&str] = &[
    "seemed", "looked", "thought", "first", "other", "than", "without", "unless", "if", "其他",
    "其它", "似",
];
/// Words that keep a sentence from being a claim.
const DOUBTS: &[&str] = &[
    "if",
    "whether",
    "如果",
    "若",
    "是否",
    "不是无",
    "不是無",
    "并非",
    "並非",
    "もし",
    "ではない",
    "ではありません",
];
const CLAIMS: &[&str] = &[
    "impossible",
    "unsolvable",
    "unsolveable",
    "nosolution",
    "无解",
    "無解",
    "没有解",
    "沒有解",
    "不可能",
    "算不出",
    "无法",
    "無法",
    "解なし",
    "解無し",
    "解はありません",
    "解がありません",
    "解はない",
    "解がない",
    "存在しません",
    "作れません",
];

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|it| it.eq_ignore_ascii_case(word))
}

fn ends_in(word: &str, list: &[&str]) -> bool {
    is_one_of(word, list) || !word.is_ascii() && list.iter().any(|it| word.ends_with(it))
}

fn holds(word: &str, list: &[&str]) -> bool {
    is_one_of(word, list)
        || !word.is_ascii() && list.iter().any(|it| !it.is_ascii() && word.contains(it))
}

pub(super) fn is_verb(word: &str) -> bool {
    ends_in(word, VERBS) || ARROWS.contains(&word)
}

pub(super) fn is_filler(word: &str) -> bool {
    is_one_of(word, FILLERS)
}

pub(super) fn is_lead(word: &str) -> bool {
    ends_in(word, LEADS)
}

/// Whether a word may run into a bracket without being the name of a function.
pub(super) fn is_link(word: &str) -> bool {
    is_verb(word) || is_lead(word) || is_one_of(word, &["final", "answer"])
}

pub(super) fn is_relation(command: &str) -> bool {
    ARROWS.contains(&command) || INEQUALITIES.contains(&command)
}

pub(super) fn is_denial(word: &str) -> bool {
    holds(word, DENIALS) || INEQUALITIES.contains(&word) || is_contraction(word)
}

fn is_contraction(word: &str) -> bool {
    before(word, "n't").or(before(word, "n’t")).is_some()
}

/// Whether `text` begins with a word that counts things, so that the number before it is no operand.
pub(super) fn is_counter(text: &str) -> bool {
    text.starts_with(['つ', '个', '個', '张', '張', '枚', '次', '回', '种', '步'])
}

/// Whether `word` is card letters, perhaps with suits and an `x` between them.
pub(super) fn is_cards(word: &str) -> bool {
    let is_card = |part: &str| {
        part.len() <= 2
            && part.starts_with(|it| "AJQKTajqkt".contains(it))
            && read_card(part, Faces::Ranked).is_ok()
    };
    let mut parts = word.split(['x', 'X']).filter(|part| !part.is_empty()).peekable();
    word != "as" && parts.peek().is_some() && parts.all(is_card)
}

pub(super) fn is_arithmetic(word: &str) -> bool {
    matches!(word, "sqrt" | "abs" | "neg") || is_cards(word)
}

/// Whether `word` announces the numbers that are left after a step.
pub(super) fn is_list_label(word: &str) -> bool {
    holds(word, &["left", "remaining", "剩", "残"])
}

/// Whether `text` begins like a claim of no solution.
pub(super) fn begins_claim(text: &str) -> bool {
    let is_word = |rest: &str| !rest.starts_with(|it: char| it.is_ascii_alphabetic());
    ["no", "none"].iter().chain(CLAIMS).any(|claim| after(text, claim).is_some_and(is_word))
}

/// How a sentence says that there is no solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// With a limit, so that it may be a remark on an answer.
    Qualified,
    Firm,
}

/// Whether the words of one sentence say that there is no solution.
pub(super) fn claim(words: &[&str]) -> Option<Claim> {
    const THINGS: &[&str] =
        &["solution", "solutions", "expression", "combination", "way", "answer"];
    const KINDS: &[&str] = &["valid", "possible", "such", "exact", "a", "any", "be", "have"];
    const DONE: &[&str] = &[
        "possible", "solvable", "solution", "solved", "made", "done", "reached", "achieved",
        "obtained", "formed", "exist",
    ];
    let is_not = |word: &str| is_one_of(word, &["not", "cannot", "never"]) || is_contraction(word);
    let is_bare = |word: &str| is_one_of(word, &["no", "none", "なし", "无", "無"]);
    let next = |place: usize, list: &[&str]| {
        let mut rest = words[place + 1..].iter().take(4);
        rest.find(|word| is_one_of(word, list) || !is_one_of(word, KINDS))
            .is_some_and(|word| is_one_of(word, list))
    };
    let place = (0..words.len()).find(|&place| match words[place] {
        word if is_bare(word) && place + 1 == words.len() => {
            place == 0 || is_link(words[place - 1])
        }
        word if is_bare(word) => next(place, THINGS),
        word => holds(word, CLAIMS) || is_not(word) && next(place, DONE),
    })?;
    let is_doubt = |word: &&str| is_not(word) || holds(word, DOUBTS);
    let is_doubt_within =
        holds(words[place], DOUBTS) || words[..place].ends_with(&["I"]) && is_not(words[place]);
    // In `I could not make it, so there is no solution` the denial is of something else.
    let clause = words[..place]
        .rsplit(|word| is_one_of(word, &["so", "and", "but", "therefore", "thus"]))
        .next();
    if is_doubt_within || clause.is_some_and(|clause| clause.iter().any(is_doubt)) {
        return None;
    }
    let is_qualified =
        words.iter().any(|word| holds(word, QUALIFIERS)) || words[place..].contains(&"but");
    Some(if is_qualified { Claim::Qualified } else { Claim::Firm })
}
