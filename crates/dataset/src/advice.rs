//! Verdicts and hints as records.

use make24_expr::Notation;
use make24_game::{Hint, HintLevel, StepsVerdict, Verdict};
use make24_solver::{GaveUp, Puzzle};

use crate::{Fields, Outcome, Searcher, Value};

impl Fields for Verdict {
    #[inline]
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        field("correct", Value::Bool(self.is_correct()));
        field("reason", Value::Text(self.reason.name()));
        field("value", self.value.as_ref().map_or(Value::Null, Value::Number));
        field("message", Value::Text(&self.message));
    }
}

impl Fields for StepsVerdict {
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        let step = |step: Option<usize>| step.map_or(Value::Null, |it| Value::Count(it as u64));
        self.verdict.fields(field);
        field("wrong_step", step(self.wrong_step));
        // Null says that the game was never lost, so an unfinished search leaves the field out.
        if let Ok(lost_at) = self.lost_at {
            field("lost_at", step(lost_at));
        }
    }
}

/// A position, and the hint for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HintRecord {
    /// The numbers on the table, the target and the rules.
    pub position: Puzzle,
    /// How much was asked for.
    pub level: HintLevel,
    /// The hint, unless the budget ran out.
    pub hint: Result<Hint, GaveUp>,
}

impl Searcher {
    /// A hint for `position`, within the limits for one hand.
    pub fn hint(&mut self, position: Puzzle, level: HintLevel) -> HintRecord {
        HintRecord { hint: make24_game::hint(self.next_hand(), &position, level), position, level }
    }
}

impl HintRecord {
    /// Whether the position can still be won.
    pub fn outcome(&self) -> Outcome {
        self.hint.as_ref().ok().map(|hint| hint.solvable).into()
    }
}

impl Fields for HintRecord {
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        field("cards", Value::Numbers(self.position.cards()));
        field("target", Value::Number(self.position.target()));
        field("solvable", self.hint.as_ref().map_or(Value::Null, |it| Value::Bool(it.solvable)));
        field("level", Value::Count(self.level as u64));
        let hint = match &self.hint {
            Ok(hint) => hint,
            Err(gave_up) => return field("message", Value::Text(&gave_up.to_string())),
        };
        field("message", Value::Text(&hint.message));
        if let Some(solution) = &hint.solution {
            let steps: Vec<String> = hint.steps.iter().map(ToString::to_string).collect();
            field("solution", Value::Expr(solution, Notation::Ascii));
            field("steps", Value::Texts(&steps));
        } else if let [step] = hint.steps.as_slice() {
            field("step", Value::Text(&format!("{} = {}", step.expr(), step.result)));
            field("left", Value::Numbers(&step.remaining));
        }
    }
}
