//! From a reply to the text of its calculations. Nothing here knows the cards or the target, so
//! only its place can pick an answer. Each search passes over the text a fixed number of times.

mod candidate;
mod label;
mod lines;
mod scan;
mod sentence;
mod tokens;
mod turn;
#[rustfmt::skip]
mod vocabulary;
mod words;

pub(super) use candidate::{Candidate, answer_block};
pub(super) use label::marks_answer;
pub(super) use lines::passages;
pub(super) use sentence::{Chain, Line, Statement};
pub(super) use turn::Turn;

/// Whether `text` holds only digits, spaces and common signs, and so no words, tags or LaTeX.
#[inline]
fn is_plain(text: &str) -> bool {
    // The other characters that these bytes can spell are no markup either.
    let is_sign = |byte| "=×÷−".bytes().fold(false, |any, sign| any | (sign == byte));
    let is_common = |byte| matches!(byte, b' '..=b'9') & (byte != b'#');
    // Without an early exit the test is vectorised.
    text.len() < 100 && text.bytes().fold(true, |all, byte| all & (is_common(byte) | is_sign(byte)))
}

/// Where `part`, which is a slice of `text`, begins in it.
#[inline]
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// What follows `prefix`, in either case.
#[inline]
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What precedes `suffix`, in either case.
#[inline]
fn before<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}
