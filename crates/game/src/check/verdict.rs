//! What the checker says.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::OnceLock;

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};
use make24_solver::{GaveUp, IllegalStep, Position};
use serde::Serialize;

use super::finding::Finding;
use super::wording::Wording;
use crate::Language;

/// The judgement of a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Why the answer is wrong, or [`Reason::Ok`].
    pub reason: Reason,
    /// The exact value of the answer, if it could be read and has one.
    pub value: Option<Frac>,
    /// The reason in full.
    pub message: Message,
    /// What was found in the steps, if they were judged.
    pub steps: Option<Box<Working>>,
    /// Whether tags, a box or a label set the answer apart.
    pub(super) is_marked: bool,
    /// Whether the answer is more than a number.
    pub(super) calculates: bool,
}

/// The reason for a [`Verdict`], which is worded only when it is read. As a string it is English.
#[derive(Clone)]
pub struct Message {
    pub(super) finding: Finding,
    english: OnceLock<String>,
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

impl Verdict {
    /// Whether the answer is correct.
    #[inline]
    pub fn is_correct(&self) -> bool {
        self.reason == Reason::Ok
    }

    /// The reason in words. For a step that the rules forbid, it names the flag that allows it.
    pub fn text(&self, language: Language) -> String {
        self.message.text(language, true)
    }

    /// Like [`text`](Self::text), for a player who has no command line.
    pub fn text_without_flags(&self, language: Language) -> String {
        self.message.text(language, false)
    }

    /// `correct: ` or `incorrect: `, and the [`text`](Self::text).
    pub fn line(&self, language: Language) -> String {
        let mut wording = Wording { text: String::new(), language, names_flags: true };
        match self.is_correct() {
            true => wording.words("correct: ", "正确："),
            false => wording.words("incorrect: ", "不正确："),
        }
        wording.finding(&self.message.finding);
        wording.text
    }

    /// The reward: 1 for a correct answer, `format_score` for a wrong calculation in the allowed
    /// operators that tags, a box or a label mark as the answer, and else 0.
    #[inline]
    pub fn score(&self, format_score: f64) -> f64 {
        match self.reason {
            Reason::Ok => 1.0,
            Reason::WrongCards | Reason::DivisionByZero | Reason::Rule | Reason::WrongValue
                if self.is_marked && self.calculates =>
            {
                format_score
            }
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

    /// The verdict on a move that `position` refuses: `op` on the numbers at `places`.
    pub(crate) fn illegal_move(
        fault: IllegalStep,
        op: Op,
        places: &[usize],
        position: &Position,
    ) -> Self {
        let number = |place: usize| position.numbers().get(place).map(Expr::number);
        let operands = match (fault, places) {
            (IllegalStep::Operator(_) | IllegalStep::NotOnTable | IllegalStep::Order, _) => None,
            (_, &[only]) if op.arity() == 1 => number(only).map(|it| Operands::One([it])),
            (_, &[a, b]) if op.arity() == 2 && op != Op::Join => {
                number(a).zip(number(b)).map(|it| Operands::Two(it.into()))
            }
            _ => None,
        };
        Finding::Illegal(fault, operands.map(|it| Expr::apply(op, it))).into()
    }

    #[inline]
    pub(super) fn new(finding: Finding, value: Option<Frac>) -> Self {
        let reason = finding.reason();
        let message = Message { finding, english: OnceLock::new() };
        Self { reason, value, message, steps: None, is_marked: false, calculates: false }
    }

    /// The verdict on a claim that there is no solution.
    pub(super) fn on_claim(is_solvable: bool) -> Self {
        if is_solvable { Finding::Solvable } else { Finding::Unsolvable }.into()
    }

    /// The same verdict, with its finding set in a larger one.
    pub(super) fn within(self, place: impl FnOnce(Box<Finding>) -> Finding) -> Self {
        Self::new(place(Box::new(self.message.finding)), self.value)
    }
}

impl Hash for Verdict {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.reason, &self.value).hash(state);
        if let Finding::WrongValue { wanted, .. } = &self.message.finding {
            wanted.hash(state);
        }
    }
}

impl From<Finding> for Verdict {
    #[inline]
    fn from(finding: Finding) -> Self {
        Self::new(finding, None)
    }
}

/// For callers that need a verdict on every reply: a claim that cannot be decided is not correct.
impl From<GaveUp> for Verdict {
    fn from(gave_up: GaveUp) -> Self {
        Finding::Undecided(gave_up).into()
    }
}

/// The [`line`](Self::line) in English.
impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.line(Language::English))
    }
}

impl Message {
    fn text(&self, language: Language, names_flags: bool) -> String {
        let mut wording = Wording { text: String::with_capacity(64), language, names_flags };
        wording.finding(&self.finding);
        wording.text
    }
}

impl Deref for Message {
    type Target = String;

    fn deref(&self) -> &String {
        self.english.get_or_init(|| self.text(Language::English, true))
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.finding == other.finding
    }
}

impl Eq for Message {}

impl PartialEq<&str> for Message {
    fn eq(&self, other: &&str) -> bool {
        **self == *other
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, formatter)
    }
}
