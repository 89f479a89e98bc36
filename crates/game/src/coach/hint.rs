//! Hints for a fresh hand or a position in mid-game.

use frac_core::Frac;
use make24_expr::{Expr, Notation, Op};
use make24_solver::{GaveUp, Position, Puzzle, Solver, Step};
use serde::Serialize;

use crate::Language;

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HintLevel {
    /// Level 1: the kind of last step, and whether a fraction is needed.
    #[default]
    Nudge = 1,
    /// Level 2: a next move that keeps the game winnable.
    Move,
    /// Level 3: all the remaining steps.
    Solution,
}

make24_expr::named_enum!(HintLevel { Nudge => "1", Move => "2", Solution => "3" });

/// Advice on a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Whether the target can still be made.
    pub solvable: bool,
    /// The hint in words for the player, on one line.
    pub message: String,
    /// The steps that the hint gives away: none, the next or all. A won position has none.
    pub steps: Vec<Step>,
    /// At level 3, the whole solution.
    pub solution: Option<Expr>,
}

impl Hint {
    /// The hint in words for the player, on one line.
    pub fn text(&self, _language: Language) -> String {
        self.message.clone()
    }

    /// The fields that a record adds: `step` and `left` at level 2, `solution` and `steps` at 3.
    pub fn details(&self) -> impl Serialize + '_ {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Details<'a> {
            Nothing {},
            Move { step: String, left: &'a [Frac] },
            Solution { solution: String, steps: Vec<String> },
        }
        match (&self.solution, self.steps.first()) {
            (Some(solution), _) => Details::Solution {
                solution: solution.to_string(),
                steps: self.steps.iter().map(Step::to_string).collect(),
            },
            (None, Some(next)) => {
                Details::Move { step: next.equation(Notation::Ascii), left: &next.remaining }
            }
            (None, None) => Details::Nothing {},
        }
    }
}

/// A hint for the numbers now on the table, which are the cards of `position`.
///
/// The three levels speak of the same solution. Taking the move of level 2 again and again wins.
///
/// ```
/// use make24_game::{HintLevel, Puzzle, Solver, hint};
///
/// let position = Puzzle::new([3, 3, 8, 8], 24)?;
/// let hint = hint(&mut Solver::new(), &position, HintLevel::Move)?;
/// assert_eq!(hint.message, "try 8 / 3 = 8/3 (left: 3 8 8/3)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(solver: &mut Solver, position: &Puzzle, level: HintLevel) -> Result<Hint, GaveUp> {
    let target = position.target();
    let Some(solution) = solver.solve(position)? else {
        let message = format!("this position is lost: there is no way to make {target}");
        return Ok(Hint { solvable: false, message, steps: Vec::new(), solution: None });
    };
    let mut steps =
        Position::new(position.clone()).steps(&solution).expect("a solution has a value");
    let message = match (level, steps.as_slice()) {
        (_, []) => format!("{target} is already on the table"),
        (HintLevel::Nudge, [earlier @ .., last]) => {
            let fraction = match needs_fraction(solver, position, earlier) {
                true => "you need a fraction on the way; ",
                false => "",
            };
            format!("{fraction}try to end with {}", name(last.op))
        }
        (HintLevel::Move, [next, ..]) => format!("try {next}"),
        (HintLevel::Solution, _) => format!("{solution} = {target}"),
    };
    match level {
        HintLevel::Nudge => steps.clear(),
        HintLevel::Move => steps.truncate(1),
        HintLevel::Solution => {}
    }
    let solution = (level == HintLevel::Solution).then_some(solution);
    Ok(Hint { solvable: true, message, steps, solution })
}

/// Whether it is proven that every solution has a fractional step, given the steps of one.
fn needs_fraction(solver: &mut Solver, position: &Puzzle, steps: &[Step]) -> bool {
    let mut whole = position.rules();
    whole.fractions = false;
    position.target().is_integer()
        && steps.iter().any(|step| !step.result.is_integer())
        && solver.is_solvable(&position.clone().with_rules(whole)) == Ok(false)
}

fn name(op: Op) -> &'static str {
    match op {
        Op::Add => "an addition",
        Op::Sub => "a subtraction",
        Op::Mul => "a multiplication",
        Op::Div => "a division",
        _ => op.symbol(),
    }
}
