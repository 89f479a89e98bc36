//! How hard a puzzle is for a person.
//!
//! Every way to the target is a *route*, whose *odds* say how readily people try it. The *ease* of a
//! puzzle is the sum of the odds of its routes, so one obvious route or many passable ones make it
//! easy. A *survey* finds the ease and the likeliest route, of which the reasons and the hints speak.

mod backward;
mod difficulty;
mod listed;
#[doc(hidden)]
pub mod model;
mod remark;
mod scale;
mod story;

use make24_expr::Expr;
use make24_solver::{GaveUp, Puzzle, Rules, Solver};

pub use difficulty::{Difficulty, Level};
pub use remark::Remark;
pub(crate) use remark::step_name;
pub(crate) use story::{Finish, Story};

use crate::advance::without_circles;

/// Rates a puzzle, or gives `None` when it has no solution.
///
/// The rating does not depend on the machine or, unless the rules fix it, on the order of the cards.
/// It is fitted to human times for the classic game, and is an estimate for other games.
///
/// ```
/// use make24_game::{Level, Puzzle, Solver, rate};
///
/// let difficulty = rate(&mut Solver::new(), &Puzzle::new([3, 3, 8, 8], 24)?)?.unwrap();
/// assert_eq!(difficulty.level, Level::Expert);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(solver: &mut Solver, puzzle: &Puzzle) -> Result<Option<Difficulty>, GaveUp> {
    Ok(Survey::of(solver, puzzle)?.map(|survey| {
        let score = libm::round(1000.0 * scale::score(puzzle, survey.ease)) / 1000.0;
        let level = Level::of(score);
        Difficulty { score, level, reasons: remark::about(puzzle, &survey, level) }
    }))
}

/// The same as [`rate`], which needs no memory of earlier puzzles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rater {}

impl Rater {
    /// Calls [`rate`].
    pub fn rate(
        &mut self,
        solver: &mut Solver,
        puzzle: &Puzzle,
    ) -> Result<Option<Difficulty>, GaveUp> {
        rate(solver, puzzle)
    }
}

/// Up to this many cards, every route is listed.
const MOST_LISTED: usize = 5;

/// What is known of the routes of a solvable puzzle.
pub(crate) struct Survey {
    ease: f64,
    /// A solution, with its steps in the order in which people would take them.
    pub likeliest: Expr,
    /// Whether it is proven that every route to a whole target passes through a fraction.
    pub needs_fractions: bool,
    choice: Choice,
}

/// How much choice the routes leave.
#[derive(Clone, Copy)]
enum Choice {
    OneRoute,
    ManyFirstMoves,
    /// None of the routes that people look for works.
    NoUsualRoute,
    Unremarkable,
}

impl Survey {
    pub fn of(solver: &mut Solver, puzzle: &Puzzle) -> Result<Option<Self>, GaveUp> {
        let survey = match puzzle.cards().len() {
            ..=MOST_LISTED => listed::survey(solver, puzzle)?,
            _ => backward::survey(solver, puzzle)?,
        };
        let Some(survey) = survey else { return Ok(None) };
        Ok(Some(Self { likeliest: without_circles(solver, puzzle, survey.likeliest)?, ..survey }))
    }
}

fn without_wide_ops(mut rules: Rules) -> Rules {
    rules.ops = rules.ops.basic().collect();
    rules
}

/// Whether `route` passes through a fraction that no solution avoids.
fn needs_fractions(solver: &mut Solver, puzzle: &Puzzle, route: &Expr) -> Result<bool, GaveUp> {
    if !puzzle.target().is_integer() || !Story::of(route, puzzle.target()).has_fraction {
        return Ok(false);
    }
    let mut whole = puzzle.rules();
    whole.fractions = false;
    Ok(!solver.is_solvable(&puzzle.clone().with_rules(whole))?)
}
