//! All that the checker can find, as values. `wording` puts them into words.

use frac_core::Frac;
use make24_expr::{Expr, ParseError, ParseProblem, Undefined};
use make24_solver::{GaveUp, IllegalStep};
use smallvec::SmallVec;

use super::Reason;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Makes(Frac),
    /// The claim of no solution is true, false, or past the budget to decide.
    Unsolvable,
    Solvable,
    Undecided(GaveUp),
    ReplyTooLong,
    TooManyTokens,
    TooManyNumbers,
    TooManyPositions,
    NoAnswer,
    /// The reply ends inside its reasoning.
    CutOff,
    /// No closed block or box ends the reply.
    NotAtEnd,
    NoSteps,
    /// The start of a text, and why the parser refused it.
    Unreadable(Box<str>, ParseError),
    SeveralAnswers,
    /// This word beside the calculation takes it back.
    Denied(Box<str>),
    NotAStep,
    Cards {
        extra: Option<Extra>,
        unused: SmallVec<[Frac; 1]>,
    },
    StopsTooSoon(Vec<Frac>),
    /// These are the numbers left, and others were listed.
    WrongList(Vec<Frac>),
    /// A rule is broken, by this step if it is one step's fault.
    Illegal(IllegalStep, Option<Expr>),
    WrongValue {
        value: Frac,
        wanted: Frac,
    },
    Rounded {
        value: Frac,
        written: Box<str>,
    },
    InStep(usize, Box<Self>),
    /// The steps are right, and this is wrong with the answer after them.
    AfterSteps(Box<Self>),
    /// A fault, and the step after which the target was out of reach.
    Lost {
        fault: Box<Self>,
        target: Frac,
        step: Result<usize, GaveUp>,
    },
}

/// A number for which no card is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Extra {
    pub number: Frac,
    pub is_card: bool,
    /// Whether joining cards would make it, if the rules allowed that.
    pub is_joinable: bool,
}

impl Finding {
    #[inline]
    pub fn reason(&self) -> Reason {
        use Finding::*;
        match self {
            Makes(_) | Unsolvable => Reason::Ok,
            Solvable => Reason::Solvable,
            Undecided(_) | ReplyTooLong | TooManyTokens | TooManyNumbers | TooManyPositions => {
                Reason::TooLong
            }
            NoAnswer | CutOff | NotAtEnd | NoSteps => Reason::NoAnswer,
            Unreadable(_, error) => match error.problem() {
                ParseProblem::OtherOperator | ParseProblem::LoneSign => Reason::Operator,
                problem if problem.is_limit() => Reason::TooLong,
                _ => Reason::Syntax,
            },
            SeveralAnswers | Denied(_) | NotAStep => Reason::Syntax,
            Cards { .. } | StopsTooSoon(_) | WrongList(_) => Reason::WrongCards,
            Illegal(IllegalStep::Operator(_), _) => Reason::Operator,
            Illegal(IllegalStep::NotOnTable, _) => Reason::WrongCards,
            Illegal(IllegalStep::Undefined(Undefined::DivisionByZero), _) => Reason::DivisionByZero,
            Illegal(..) => Reason::Rule,
            WrongValue { .. } | Rounded { .. } => Reason::WrongValue,
            InStep(_, fault) | AfterSteps(fault) | Lost { fault, .. } => fault.reason(),
        }
    }

    #[cold]
    pub fn unreadable(text: &str, error: ParseError) -> Self {
        Self::Unreadable(quoted(text).into(), error)
    }
}

/// The start of a text, on one line.
pub(super) fn quoted(text: &str) -> String {
    const MOST_QUOTED: usize = 60;
    let mut glyphs = text.chars().map(|glyph| if glyph.is_control() { ' ' } else { glyph });
    let start: String = glyphs.by_ref().take(MOST_QUOTED).collect();
    if glyphs.next().is_some() { start + "..." } else { start }
}
