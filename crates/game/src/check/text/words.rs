//! What a word does in a sentence.
//!
//! Chinese and Japanese put no spaces between words, so there a "word" is a whole phrase.

use make24_expr::{Faces, read_card};

use super::before;
use super::vocabulary::*;

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|it| it.eq_ignore_ascii_case(word))
}

fn ends_in(word: &str, list: &[&str]) -> bool {
    is_one_of(word, list) || !word.is_ascii() && list.iter().any(|it| word.ends_with(it))
}

fn holds(word: &str, list: &[&str]) -> bool {
    match word.is_ascii() {
        true => is_one_of(word, list),
        false => list.iter().any(|it| !it.is_ascii() && word.contains(it)),
    }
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
    if word.len() > 2 && !word.bytes().any(|byte| byte | 0x20 == b'x') {
        return false;
    }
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

/// How a sentence says that there is no solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// With a limit, so that it may be a remark on an answer.
    Qualified,
    Firm,
}

/// Whether the words and commas of one sentence say that there is no solution.
pub(super) fn claim(words: &[&str]) -> Option<Claim> {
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
    // In `I could not make it, so there is no solution` the denial is of something else.
    let clause =
        words[..place].rsplit(|word| is_one_of(word, &[",", "so", "and", "but"])).next()?;
    let is_denied =
        clause.iter().any(|word| is_not(word)) || clause.ends_with(&["I"]) && is_not(words[place]);
    if is_denied || words[..=place].iter().any(|word| holds(word, DOUBTS)) {
        return None;
    }
    let is_qualified =
        words.iter().any(|word| holds(word, QUALIFIERS)) || words[place..].contains(&"but");
    Some(if is_qualified { Claim::Qualified } else { Claim::Firm })
}
