//! What the checker says.

use std::fmt::{self, Write};

use frac_core::Frac;
use make24_expr::{ParseError, ParseProblem};
use make24_solver::GaveUp;
use serde::Serialize;

use super::MAX_REPLY_BYTES;
use crate::Language;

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
    /// What was found in the steps, if they were judged.
    pub steps: Option<Box<Working>>,
}

/// What was found in a worked solution. Steps are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Working {
    /// The first step that is illegal or miscalculated.
    pub wrong_step: Option<usize>,
    /// The first of the sound steps after which the target can no longer be reached. It is 0 if
    /// the hand never had a solution, and an error if the search for it gave up.
    pub lost_at: Result<Option<usize>, GaveUp>,
    /// One for each step.
    pub labels: Vec<StepLabel>,
}

/// The judgement of one step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepLabel {
    /// The step, such as `8 / 3 = 8/3`.
    pub step: String,
    /// Whether it is allowed and rightly calculated.
    pub legal: bool,
    /// Whether it is legal and the target can be reached after it. `None` if the search gave up.
    pub winnable: Option<bool>,
}

/// A verdict as `check --json` writes it.
#[derive(Serialize)]
struct Record<'a> {
    correct: bool,
    reason: &'static str,
    value: &'a Option<Frac>,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_step: Option<Option<usize>>,
    /// Null says that the game was never lost, so an unfinished search leaves the field out.
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_at: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<&'a [StepLabel]>,
}

/// Why an answer is right or wrong. Of several faults, the one listed first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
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
    /// It says that there is no solution, and there is one.
    Solvable,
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
    Solvable => "solvable",
});

impl Reason {
    /// Whether the answer is an expression in the allowed operators, be it right or wrong.
    pub fn is_well_formed(self) -> bool {
        !matches!(
            self,
            Self::TooLong | Self::NoAnswer | Self::Syntax | Self::Operator | Self::Solvable
        )
    }
}

impl Verdict {
    /// Whether the answer is correct.
    pub fn is_correct(&self) -> bool {
        self.reason == Reason::Ok
    }

    /// The reason in words for the player.
    pub fn text(&self, _language: Language) -> String {
        self.message.clone()
    }

    /// The line for a player: `correct: ` or `incorrect: `, and the [`text`](Self::text).
    pub fn line(&self, _language: Language) -> String {
        self.to_string()
    }

    /// The reward: 1 if correct, `format_score` for a wrong but marked calculation, and else 0.
    pub fn score(&self, format_score: f64) -> f64 {
        match self.reason {
            Reason::Ok => 1.0,
            reason if reason.is_well_formed() => format_score,
            _ => 0.0,
        }
    }

    /// The verdict as `check --json` writes it.
    pub fn record(&self, language: Language) -> impl Serialize {
        let steps = self.steps.as_deref();
        Record {
            correct: self.is_correct(),
            reason: self.reason.name(),
            value: &self.value,
            message: self.text(language),
            wrong_step: steps.map(|it| it.wrong_step),
            lost_at: steps.and_then(|it| it.lost_at.ok()),
            labels: steps.map(|it| &it.labels[..]),
        }
    }

    pub(super) fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, value: None, message: message.into(), steps: None }
    }

    pub(super) fn correct(value: Frac) -> Self {
        Self { reason: Reason::Ok, message: makes(&value), value: Some(value), steps: None }
    }

    pub(super) fn wrong_value(value: Frac, wanted: &Frac) -> Self {
        let mut message = makes(&value);
        message.push_str(", not ");
        wanted.write_to(&mut message);
        Self { reason: Reason::WrongValue, value: Some(value), message, steps: None }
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

/// For callers that need a verdict on every reply: a claim that cannot be decided is not correct.
impl From<GaveUp> for Verdict {
    fn from(gave_up: GaveUp) -> Self {
        Self::new(Reason::TooLong, format!("it is not known if there is a solution ({gave_up})"))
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
