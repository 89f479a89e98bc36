//! The questions that can be asked about one hand. Every front end asks them through these types.

mod advice;
mod check;
mod reach;
mod solve;

use serde::Serialize;

pub use advice::{HintOptions, HintRecord, MovesOptions, MovesRecord};
pub use check::{JudgeOptions, Judged};
pub use reach::ReachOptions;
pub use solve::{Answer, Detail, Query, QueryOptions, SolveOptions};

use crate::{Hand, Language, Options, Outcome, RowError, RuleOptions, SearchOptions, Searcher};

crate::options! {
    /// What every call takes.
    pub struct CommonOptions in "Output" {
        /// The rules and the target
        rules: RuleOptions,
        /// The language of hints, verdicts, reasons and pages [default: en]
        lang: Language as "LANGUAGE",
        /// The engine, the budget and the threads
        search: SearchOptions,
    }
}

/// The options of a question about one hand, which can answer it.
pub trait Call: Options + Sync {
    /// What `--json` prints.
    type Record: Serialize;

    /// The options that every call has.
    fn common(&self) -> &CommonOptions;

    /// Answers the question, within the budget for one hand.
    fn record(
        &self,
        searcher: &mut Searcher,
        hand: &Hand,
    ) -> Result<(Self::Record, Outcome), RowError>;
}

impl CommonOptions {
    /// The puzzle of a hand, if the engine takes its rules.
    #[inline]
    pub fn puzzle(&self, hand: &Hand) -> Result<make24_solver::Puzzle, RowError> {
        self.search.engine.check(hand.ruleset.rules)?;
        hand.puzzle()
    }
}
