//! What the checker says.

use std::fmt::{self, Write};

use frac_core::Frac;
use make24_expr::{ParseError, ParseProblem};

use super::MAX_REPLY_BYTES;

/// The judgement of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Why the answer is wrong, or [`Reason::Ok`].
    pub reason: Reason,
    /// The exact value of the answer, if it could be read and has one.
    pub value: Option<Frac>,
    /// The reason in words for the player.
    pub message: String,
}

/// Why an answer is right or wrong. Of several faults, the one listed first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// The answer is correct.
    Ok,
    /// The reply, the expression or a number in it is past a limit.
    TooLong,
    /// The reply holds no answer.
    NoAnswer,
    /// The answer is not an expression.
    Syntax,
    /// It uses an operator that the rules forbid, such as `**` or a unary minus.
    Operator,
    /// It leaves out a card, or uses a number that is not on the table.
    WrongCards,
    /// It divides by zero.
    DivisionByZero,
    /// It takes a step that the rules forbid.
    Rule,
    /// It does not make the target, or not what it claims to make.
    WrongValue,
}

make24_expr::named_enum!(Reason {
    Ok => "ok",
    TooLong => "too_long",
    NoAnswer => "no_answer",
    Syntax => "syntax",
    Operator => "operator",
    WrongCards => "wrong_cards",
    DivisionByZero => "division_by_zero",
    Rule => "rule",
    WrongValue => "wrong_value",
});

impl Reason {
    /// Whether the answer is an expression in the allowed operators, be it right or wrong.
    pub fn is_well_formed(self) -> bool {
        !matches!(self, Self::TooLong | Self::NoAnswer | Self::Syntax | Self::Operator)
    }
}

impl Verdict {
    /// Whether the answer is correct.
    pub fn is_correct(&self) -> bool {
        self.reason == Reason::Ok
    }

    pub(super) fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, value: None, message: message.into() }
    }

    pub(super) fn correct(value: Frac) -> Self {
        Self { reason: Reason::Ok, message: makes(&value), value: Some(value) }
    }

    pub(super) fn wrong_value(value: Frac, wanted: &Frac) -> Self {
        let mut message = makes(&value);
        message.push_str(", not ");
        wanted.write_to(&mut message);
        Self { reason: Reason::WrongValue, value: Some(value), message }
    }

    pub(super) fn no_answer() -> Self {
        Self::new(Reason::NoAnswer, "there is no answer here")
    }

    pub(super) fn reply_too_long() -> Self {
        let limit = MAX_REPLY_BYTES >> 20;
        Self::new(Reason::TooLong, format!("the limit is {limit} MiB in a reply"))
    }

    /// The verdict on `text`, which the parser refused.
    pub(super) fn unreadable(text: &str, error: &ParseError) -> Self {
        const MOST_QUOTED: usize = 60;
        let reason = match error.problem() {
            ParseProblem::OtherOperator | ParseProblem::LoneSign => Reason::Operator,
            ParseProblem::TooManyDigits | ParseProblem::TooManyTokens | ParseProblem::TooDeep => {
                Reason::TooLong
            }
            _ => Reason::Syntax,
        };
        let mut message = String::with_capacity(80 + MOST_QUOTED);
        message.push_str("in \"");
        let mut glyphs = text.chars().map(|glyph| if glyph.is_control() { ' ' } else { glyph });
        message.extend(glyphs.by_ref().take(MOST_QUOTED));
        message.push_str(if glyphs.next().is_some() { "...\": " } else { "\": " });
        // Writing to a string cannot fail.
        let _ = write!(message, "{error}");
        Self::new(reason, message)
    }
}

/// Pushing the pieces is several times quicker than `format!`, and a batch builds millions.
fn makes(value: &Frac) -> String {
    let mut message = String::with_capacity(40);
    message.push_str("this makes ");
    value.write_to(&mut message);
    message
}

/// `correct: ` or `incorrect: `, and the message.
impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = if self.is_correct() { "correct" } else { "incorrect" };
        write!(formatter, "{word}: {}", self.message)
    }
}
