//! Why a text is not an expression, and where.

use std::fmt;
use std::ops::Range;

use super::{MAX_DEPTH, MAX_TOKENS};
use crate::MAX_DIGITS;
use crate::card::shortened;

/// A text that is not an expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError(Box<Details>);

/// Boxed, so that the parser's results fit in a register.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    problem: ParseProblem,
    span: Range<usize>,
    column: usize,
    found: String,
}

/// What is wrong with the text of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseProblem {
    /// A character or a word has no meaning in arithmetic.
    Unreadable,
    /// A number should stand here.
    MissingNumber,
    /// An operator should stand here.
    MissingOperator,
    /// This bracket is never closed.
    Unclosed,
    /// This bracket closes none, or one of another kind.
    Unopened,
    /// An operation that no rules allow, such as `//`, `%` or `abs`.
    OtherOperator,
    /// A plus sign that does not stand between two operands.
    LoneSign,
    /// A number has more than [`MAX_DIGITS`] digits.
    TooManyDigits,
    /// There are more than [`MAX_TOKENS`] tokens.
    TooManyTokens,
    /// Brackets, or operators such as `!` on one part, are nested more than [`MAX_DEPTH`] deep.
    TooDeep,
}

impl ParseProblem {
    /// Whether the text is past a limit, and may be right in all else.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TooManyDigits | Self::TooManyTokens | Self::TooDeep)
    }
}

impl ParseError {
    #[cold]
    pub(super) fn new(problem: ParseProblem, text: &str, span: Range<usize>) -> Self {
        let column = text[..span.start].chars().count() + 1;
        Self(Box::new(Details { problem, column, found: shortened(&text[span.clone()]), span }))
    }

    /// What is wrong.
    pub fn problem(&self) -> ParseProblem {
        self.0.problem
    }

    /// The bytes of the text that are at fault. It is empty when the text ends too soon.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// The text of the [`span`](Self::span), shortened if it is long.
    pub fn found(&self) -> &str {
        &self.0.found
    }

    /// The character at which the fault begins, counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { problem, column, found, .. } = &*self.0;
        // Debug would double the backslashes of LaTeX, but control characters do need escaping.
        let found = match found.contains(char::is_control) {
            true => &found.escape_debug().to_string(),
            false => found,
        };
        match problem {
            ParseProblem::Unreadable => write!(out, "cannot read \"{found}\""),
            ParseProblem::MissingNumber if found.is_empty() => {
                return out.write_str("a number is missing at the end");
            }
            ParseProblem::MissingNumber => write!(out, "a number is missing before \"{found}\""),
            ParseProblem::MissingOperator => {
                write!(out, "one of + - * / is missing before \"{found}\"")
            }
            ParseProblem::Unclosed => write!(out, "the bracket \"{found}\" is never closed"),
            ParseProblem::Unopened => write!(out, "the bracket \"{found}\" has no partner"),
            ParseProblem::OtherOperator => write!(out, "\"{found}\" is not one of + - * /"),
            ParseProblem::LoneSign => write!(out, "\"{found}\" needs a number on each side"),
            ParseProblem::TooManyDigits => {
                write!(out, "the limit is {MAX_DIGITS} digits in a number")
            }
            ParseProblem::TooManyTokens => {
                write!(out, "the limit is {MAX_TOKENS} tokens in an expression")
            }
            ParseProblem::TooDeep => write!(
                out,
                "the limit is brackets nested {MAX_DEPTH} deep, or as many signs in a row"
            ),
        }?;
        write!(out, ", at character {column}")
    }
}
