//! Why a turn is refused.

use std::fmt;

use make24_solver::GaveUp;

use super::turns::MOST_MOVES;
use crate::{Language, Verdict};

/// Why a turn is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayError {
    /// The answer or the move is wrong.
    Wrong(Box<Verdict>),
    /// The player said that there is no solution, and there is one.
    Solvable,
    /// No value is near enough to the target to score.
    NothingToDeclare,
    /// Too many moves stand.
    TooManyMoves,
    /// The game is over.
    Over,
    /// Solutions are not shown before the game is over.
    NotOver,
    /// A search ran out of its budget.
    GaveUp(GaveUp),
}

impl PlayError {
    /// The refusal in words for the player.
    pub fn text(&self, language: Language) -> String {
        let (english, chinese) = match self {
            Self::Wrong(verdict) => return verdict.text_without_flags(language),
            Self::Solvable => ("there is a solution", "这道题有解"),
            Self::NothingToDeclare => {
                ("no number is near enough to the target to score", "还没有接近目标、可以得分的数")
            }
            Self::TooManyMoves => (
                &*format!("the limit is {MOST_MOVES} moves; undo some"),
                &*format!("最多只能走 {MOST_MOVES} 步，请先撤销几步"),
            ),
            Self::Over => ("the game is over", "这一局已经结束了"),
            Self::NotOver => {
                ("solutions are shown once the game is over", "这一局结束后才能看答案")
            }
            Self::GaveUp(gave_up) => (&*gave_up.to_string(), "计算量太大，没能算完"),
        };
        language.pick(english, chinese).to_owned()
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(Language::English))
    }
}

impl std::error::Error for PlayError {}

impl From<Verdict> for PlayError {
    fn from(verdict: Verdict) -> Self {
        Self::Wrong(Box::new(verdict))
    }
}

impl From<GaveUp> for PlayError {
    fn from(gave_up: GaveUp) -> Self {
        Self::GaveUp(gave_up)
    }
}
