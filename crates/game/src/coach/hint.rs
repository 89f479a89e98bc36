//! Hints for a fresh hand or a position in mid-game.

use frac_core::Frac;
use make24_expr::{Expr, Notation};
use make24_solver::{GaveUp, Position, Puzzle, Solver, Step};
use serde::Serialize;

use super::Idea;
use crate::Language::{self, Chinese, English};
use crate::advance::begins_with_a_sign;
use crate::rating::Survey;

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HintLevel {
    /// Level 1: the idea of a solution.
    #[default]
    Nudge = 1,
    /// Level 2: its next move.
    Move,
    /// Level 3: all its steps.
    Solution,
}

make24_expr::named_enum!(HintLevel { Nudge => "1", Move => "2", Solution => "3" });

/// Advice on a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Whether the target can still be made.
    pub solvable: bool,
    /// What the hint says.
    pub advice: Advice,
    /// The advice in English.
    pub message: String,
    /// The steps that the hint gives away: none, the next or all. A won position has none.
    pub steps: Vec<Step>,
    /// At level 3, the whole solution.
    pub solution: Option<Expr>,
}

/// What a hint says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// This target cannot be made.
    Lost(Frac),
    /// This target is made.
    Won(Frac),
    /// Level 1.
    Idea(Idea),
    /// Level 2.
    Move(Step),
    /// Level 3: a solution and the target.
    Solution(Expr, Frac),
}

/// A hint for the numbers now on the table, which are the cards of `position`.
///
/// The three levels speak of one solution, which the [rating](crate::rate) takes for the likeliest.
/// Taking the move of level 2 again and again wins.
///
/// ```
/// use make24_game::{HintLevel, Language, Puzzle, Solver, hint};
///
/// let position = Puzzle::new([1, 2, 5, 13], 24)?;
/// let hint = hint(&mut Solver::new(), &position, HintLevel::Nudge)?;
/// assert_eq!(hint.text(Language::English), "make 3 and 8, then multiply");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(solver: &mut Solver, position: &Puzzle, level: HintLevel) -> Result<Hint, GaveUp> {
    let (start, target) = (Position::new(position.clone()), position.target().clone());
    if start.is_won() {
        let solution = (level == HintLevel::Solution).then(|| Expr::number(&target));
        return Ok(Hint::new(Advice::Won(target), Vec::new(), solution));
    }
    let Some(Survey { likeliest, needs_fractions, .. }) = Survey::of(solver, position)? else {
        return Ok(Hint::new(Advice::Lost(target), Vec::new(), None));
    };
    let idea = |route: &Expr| Idea::of(route, &target, needs_fractions);
    // The steps follow the way that the solution is written, unless that hides its idea.
    let written = position.tidy(likeliest.clone());
    let is_as_good = idea(&written) == idea(&likeliest) && !begins_with_a_sign(&written);
    let route = if is_as_good { written } else { likeliest };
    let mut steps = start.steps(&route).expect("a solution is legal");
    Ok(match level {
        HintLevel::Nudge => Hint::new(Advice::Idea(idea(&route)), Vec::new(), None),
        HintLevel::Move => {
            steps.truncate(1);
            Hint::new(Advice::Move(steps[0].clone()), steps, None)
        }
        HintLevel::Solution => {
            let solution = position.tidy(route);
            Hint::new(Advice::Solution(solution.clone(), target), steps, Some(solution))
        }
    })
}

impl Hint {
    fn new(advice: Advice, steps: Vec<Step>, solution: Option<Expr>) -> Self {
        let (solvable, message) =
            (!matches!(advice, Advice::Lost(_)), advice.text(English, Notation::Ascii));
        Self { solvable, advice, message, steps, solution }
    }

    /// The hint in words for the player, on one line.
    pub fn text(&self, language: Language) -> String {
        self.advice.text(language, Notation::Ascii)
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

impl Advice {
    /// The advice in words for the player, on one line.
    pub fn text(&self, language: Language, notation: Notation) -> String {
        match (self, language) {
            (Self::Lost(target), English) => {
                format!("this position is lost: there is no way to make {target}")
            }
            (Self::Lost(target), Chinese) => format!("用这些数算不出 {target}"),
            (Self::Won(target), English) => format!("{target} is already on the table"),
            (Self::Won(target), Chinese) => format!("已经算出 {target} 了"),
            (Self::Idea(idea), _) => idea.text(language),
            (Self::Move(step), English) => format!("try {}", step_text(step, language, notation)),
            (Self::Move(step), Chinese) => format!("试试 {}", step_text(step, language, notation)),
            (Self::Solution(solution, target), _) => {
                format!("{} = {target}", solution.render(notation))
            }
        }
    }
}

/// A step with the numbers that it leaves, in words for the player.
pub fn step_text(step: &Step, language: Language, notation: Notation) -> String {
    match language {
        English => step.render(notation),
        Chinese => format!("{}（剩下：{}）", step.equation(notation), spaced(&step.remaining)),
    }
}

pub(super) fn spaced(numbers: &[Frac]) -> String {
    numbers.iter().map(Frac::to_string).collect::<Vec<_>>().join(" ")
}
