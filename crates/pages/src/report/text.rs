//! How a report writes figures, ranges and solutions.

use std::fmt::Display;

use make24_game::{Expr, Frac, Language, Notation, Record, Targets};

/// Something that is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Noun {
    Hand,
    /// A hand in all its orders.
    Set,
    /// A hand with a target of its own.
    Puzzle,
    Solution,
    Target,
}

impl Noun {
    /// The word that follows `count`.
    pub fn unit(self, count: u64, language: Language) -> &'static str {
        let [one, many, chinese] = match self {
            Self::Hand => ["hand", "hands", "手牌"],
            Self::Set => ["set of cards", "sets of cards", "组牌"],
            Self::Puzzle => ["puzzle", "puzzles", "道题"],
            Self::Solution => ["solution", "solutions", "种解法"],
            Self::Target => ["target", "targets", "个目标数"],
        };
        match (language, count) {
            (Language::Chinese, _) => chinese,
            (_, 1) => one,
            _ => many,
        }
    }

    pub fn counted(self, count: u64, language: Language) -> String {
        format!("{} {}", thousands(count), self.unit(count, language))
    }
}

/// A count with commas between its thousands.
pub(super) fn thousands(count: impl Into<u128>) -> String {
    let mut text = count.into().to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// A share as a number of percent, which is 0 or 100 only if the share is none or all.
pub(super) fn percent(share: f64, places: usize) -> String {
    let scale = 10f64.powi(places as i32);
    let (units, all) = ((100.0 * scale * share).round(), 100.0 * scale);
    let (sign, units) = match share {
        0.0 | 1.0 => ("", units),
        _ if units < 1.0 => ("<", 1.0),
        _ if units > all - 1.0 => (">", all - 1.0),
        _ => ("", units),
    };
    format!("{sign}{:.places$}", units / scale)
}

/// The two ends of a range, or its only member.
pub(super) fn span<T: Display + PartialEq>(first: T, between: &str, last: T) -> String {
    if first == last { first.to_string() } else { format!("{first}{between}{last}") }
}

/// The number of targets in a range.
pub(super) fn length(targets: Targets) -> f64 {
    targets.range().end().abs_diff(*targets.range().start()) as f64 + 1.0
}

/// Joins runs of whole numbers, each given by its ends, where one continues another. They ascend.
pub(super) fn runs(pieces: impl Iterator<Item = (Frac, Frac)>) -> Vec<(Frac, Frac)> {
    let mut runs: Vec<(Frac, Frac)> = Vec::new();
    for (first, last) in pieces {
        match runs.last_mut() {
            Some((_, end)) if first.is_integer() && &*end + &Frac::ONE == first => *end = last,
            _ => runs.push((first, last)),
        }
    }
    runs
}

/// One of a record's solutions, with LaTeX and postfix turned into plain text.
pub(super) fn readable(solution: &str, record: &Record) -> String {
    let faces = record.rules.unwrap_or_default().faces;
    match Expr::parse_with_cards(solution, &record.cards, faces) {
        Ok(expr)
            if expr.render(Notation::Unicode) != solution && expr.eval().ok() == record.target =>
        {
            expr.render(Notation::Ascii)
        }
        _ => solution.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_never_round_to_all_or_none() {
        let shares = [0.0, 0.0004, 0.004, 0.125, 0.994, 0.996, 0.9996, 1.0];
        assert_eq!(
            shares.map(|it| percent(it, 0)),
            ["0", "<1", "<1", "13", "99", ">99", ">99", "100"]
        );
        let tenths = ["0.0", "<0.1", "0.4", "12.5", "99.4", "99.6", ">99.9", "100.0"];
        assert_eq!(shares.map(|it| percent(it, 1)), tenths);
    }

    #[test]
    fn commas_part_the_thousands() {
        let texts = [0u64, 999, 1000, 123_456, 1_234_567].map(thousands);
        assert_eq!(texts, ["0", "999", "1,000", "123,456", "1,234,567"]);
    }
}
