//! Hints and labelled moves, as records.

use frac_core::Frac;
use make24_solver::{Cards, GaveUp, Puzzle};
use serde::{Serialize, Serializer};

use super::{Call, CommonOptions};
use crate::{
    Hand, Hint, HintLevel, LabelledMove, Language, Limit, Outcome, RowError, Ruleset, Searcher,
    hint, moves,
};

crate::options! {
    /// The options of `hint`.
    pub struct HintOptions in "Hint" {
        /// 1 is a nudge, 2 a next move, 3 all the remaining steps [default: 1]
        level: HintLevel as "LEVEL",
        /// The rules, the language and the budget
        common: CommonOptions,
    }
}

crate::options! {
    /// The options of `moves`.
    pub struct MovesOptions in "Moves" {
        /// The rules and the budget
        common: CommonOptions,
    }
}

/// A position, and the hint for it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HintRecord {
    #[serde(flatten)]
    position: Stated,
    solvable: Option<bool>,
    level: u8,
    /// The hint in words.
    pub message: String,
    /// The hint, unless the budget ran out.
    #[serde(flatten, serialize_with = "details")]
    pub hint: Option<Hint>,
    #[serde(flatten)]
    end: End,
}

/// A position, and each legal move in it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MovesRecord {
    #[serde(flatten)]
    position: Stated,
    /// The moves, unless the budget ran out.
    pub moves: Option<Vec<LabelledMove>>,
    #[serde(flatten)]
    end: End,
}

#[derive(Clone, Debug, Serialize)]
struct Stated {
    cards: Cards,
    target: Frac,
}

#[derive(Clone, Debug, Serialize)]
struct End {
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Ruleset>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gave_up: Option<Limit>,
}

fn frame<T>(hand: &Hand, puzzle: &Puzzle, found: &Result<T, GaveUp>) -> (Stated, End) {
    let gave_up = found.as_ref().err().map(|&reason| reason.into());
    (
        Stated { cards: hand.cards.clone(), target: puzzle.target().clone() },
        End { rules: hand.ruleset.stated(), gave_up },
    )
}

fn details<S: Serializer>(hint: &Option<Hint>, serializer: S) -> Result<S::Ok, S::Error> {
    hint.as_ref().map(Hint::details).serialize(serializer)
}

impl Call for HintOptions {
    type Record = HintRecord;

    fn common(&self) -> &CommonOptions {
        &self.common
    }

    fn record(
        &self,
        searcher: &mut Searcher,
        hand: &Hand,
    ) -> Result<(HintRecord, Outcome), RowError> {
        let puzzle = self.common.puzzle(hand)?;
        let hint = hint(searcher.next_hand(), &puzzle, self.level);
        let (position, end) = frame(hand, &puzzle, &hint);
        let (solvable, message, outcome) = match &hint {
            Ok(hint) => (Some(hint.solvable), hint.text(self.common.lang), hint.solvable.into()),
            Err(reason) => (None, reason.to_string(), Outcome::from(*reason)),
        };
        Ok((
            HintRecord {
                position,
                solvable,
                level: self.level as u8,
                message,
                hint: hint.ok(),
                end,
            },
            outcome,
        ))
    }
}

impl MovesRecord {
    /// The moves, a line each.
    pub fn text(&self, language: Language) -> String {
        let labels = language.pick(["lost    ", "winnable"], ["无解", "有解"]);
        let line =
            |it: &LabelledMove| format!("{}  {}\n", labels[usize::from(it.winnable)], it.step);
        self.moves.iter().flatten().map(line).collect()
    }
}

impl Call for MovesOptions {
    type Record = MovesRecord;

    fn common(&self) -> &CommonOptions {
        &self.common
    }

    fn record(
        &self,
        searcher: &mut Searcher,
        hand: &Hand,
    ) -> Result<(MovesRecord, Outcome), RowError> {
        let puzzle = self.common.puzzle(hand)?;
        let moves = moves(searcher.next_hand(), &puzzle);
        let (position, end) = frame(hand, &puzzle, &moves);
        let outcome = match &moves {
            Ok(moves) => (moves.iter().any(|it| it.winnable)
                || make24_solver::Position::new(puzzle).is_won())
            .into(),
            Err(reason) => Outcome::from(*reason),
        };
        Ok((MovesRecord { position, moves: moves.ok(), end }, outcome))
    }
}
