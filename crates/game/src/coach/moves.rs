//! Every legal move, labelled with whether the game can still be won after it.

use make24_expr::Notation;
use make24_solver::{GaveUp, Move, Position, Puzzle, Solver, Step};
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A legal move. In JSON it is `{"step":"8 / 3 = 8/3","left":[3,8,"8/3"],"winnable":true}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelledMove {
    /// The move, for [`Position::play`].
    pub played: Move,
    /// The move as a player writes it down.
    pub step: Step,
    /// Whether the target can be made afterwards.
    pub winnable: bool,
}

/// Each legal move once, with equal numbers and the two orders of `+` and `*` merged.
///
/// ```
/// use make24_game::{Puzzle, Solver, moves};
///
/// let moves = moves(&mut Solver::new(), &Puzzle::new([3, 3, 8, 8], 24)?)?;
/// let good: Vec<_> = moves.iter().filter(|it| it.winnable).collect();
/// assert_eq!((moves.len(), good.len()), (14, 1));
/// assert_eq!(good[0].step.to_string(), "8 / 3 = 8/3 (left: 3 8 8/3)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn moves(solver: &mut Solver, puzzle: &Puzzle) -> Result<Vec<LabelledMove>, GaveUp> {
    let position = Position::new(puzzle.clone());
    let label = |played: Move| {
        let winnable = solver.is_solvable(position.play(&played).puzzle())?;
        Ok(LabelledMove { step: position.step(&played), played, winnable })
    };
    position.moves().into_iter().map(label).collect()
}

impl Serialize for LabelledMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("LabelledMove", 3)?;
        fields.serialize_field("step", &self.step.equation(Notation::Ascii))?;
        fields.serialize_field("left", &self.step.remaining)?;
        fields.serialize_field("winnable", &self.winnable)?;
        fields.end()
    }
}
