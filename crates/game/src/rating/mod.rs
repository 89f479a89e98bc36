//! How hard a puzzle is for a person.
//!
//! Every way to the target is a *route*, whose cost says how unlikely people are to try it. The
//! *ease* of a puzzle is the sum of `exp(-cost)` over its routes, so one obvious route or many
//! passable ones make it easy.

#[doc(hidden)]
pub mod model;
mod openings;
mod reasons;

use std::fmt;

use make24_expr::Expr;
use make24_solver::{Distinct, GaveUp, Puzzle, Solver};

use crate::Language;
use model::Scorer;

/// Rates a puzzle, or gives `None` when it has no solution.
///
/// The rating does not depend on the order of the cards or on the machine. It is calibrated on
/// human times for the classic game, and is an estimate for other hands, targets and rules.
///
/// ```
/// use make24_game::{Level, rate};
/// use make24_solver::{Puzzle, Solver};
///
/// let difficulty = rate(&mut Solver::new(), &Puzzle::new([3, 3, 8, 8], 24)?)?.unwrap();
/// assert_eq!(difficulty.level, Level::Expert);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(solver: &mut Solver, puzzle: &Puzzle) -> Result<Option<Difficulty>, GaveUp> {
    Rater::default().rate(solver, puzzle)
}

/// Rates many puzzles. Hands of more than four cards go faster than with [`rate`], as it remembers
/// a bounded number of the positions that they lead to. The ratings are the same.
#[derive(Clone, Debug, Default)]
pub struct Rater {
    endings: openings::Endings,
}

impl Rater {
    /// Like [`rate`].
    pub fn rate(
        &mut self,
        solver: &mut Solver,
        puzzle: &Puzzle,
    ) -> Result<Option<Difficulty>, GaveUp> {
        let scorer = Scorer::new(puzzle.target());
        if puzzle.cards().len() <= model::SPAN {
            let routes = Routes::find(solver, puzzle, &scorer)?;
            return Ok(routes.map(|it| Difficulty::new(it.ease, reasons::of_routes(puzzle, &it))));
        }
        let Some(solution) = solver.solve(puzzle)? else { return Ok(None) };
        let outlook = openings::survey(solver, puzzle, &scorer, &mut self.endings)?;
        // The sample of openings can miss every route, and one that is known still grades the puzzle.
        let known = model::odds(&scorer.route(scorer.hand(puzzle.cards()), &solution));
        let ease = (outlook.ease + known) * openings::allowance(puzzle.target());
        Ok(Some(Difficulty::new(ease, reasons::of_openings(puzzle, outlook.alive))))
    }
}

/// How hard a puzzle is, and why.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Difficulty {
    /// From 0 to 1, to three places: about the share of classic hands that people solve sooner.
    pub score: f64,
    /// The band that the score falls in.
    pub level: Level,
    /// What makes the puzzle easy or hard, in plain English. They may give a solution away.
    pub reasons: Vec<String>,
}

impl Difficulty {
    /// A rating that was read from a file. Its reasons stay in the words that they were stored in.
    pub fn stored(score: f64, level: Level, reasons: Vec<String>) -> Self {
        Self { score, level, reasons }
    }

    /// The reasons, in words for a player.
    pub fn reasons_in(&self, _language: Language) -> Vec<String> {
        self.reasons.clone()
    }

    /// The level, the score and the reasons, on one line.
    pub fn text(&self, _language: Language) -> String {
        self.to_string()
    }

    fn new(ease: f64, reasons: Vec<String>) -> Self {
        let score = libm::round(1000.0 * model::score(ease)) / 1000.0;
        Self { score, level: Level::of(score), reasons }
    }
}

/// Shown as `expert (0.997): only one route leads to the target; every route needs a fraction`.
impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({:.3}): {}", self.level, self.score, self.reasons.join("; "))
    }
}

/// A band of scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Level {
    /// A score below 0.3.
    Easy,
    /// A score from 0.3, below 0.6.
    Medium,
    /// A score from 0.6, below 0.85.
    Hard,
    /// A score of 0.85 or more.
    Expert,
}

make24_expr::named_enum!(Level {
    Easy => "easy", Medium => "medium", Hard => "hard", Expert => "expert"
});

impl Level {
    /// The level as a word for a player.
    pub fn text(self, language: Language) -> &'static str {
        match language {
            Language::English => self.name(),
            Language::Chinese => ["简单", "中等", "困难", "挑战"][self as usize],
        }
    }

    /// The level of a score.
    pub fn of(score: f64) -> Self {
        match score {
            ..0.3 => Self::Easy,
            ..0.6 => Self::Medium,
            ..0.85 => Self::Hard,
            _ => Self::Expert,
        }
    }
}

/// All the routes from a hand that a person can take in at a glance.
struct Routes {
    ease: f64,
    count: usize,
    likeliest: Expr,
    needs_fractions: bool,
}

impl Routes {
    fn find(solver: &mut Solver, puzzle: &Puzzle, scorer: &Scorer) -> Result<Option<Self>, GaveUp> {
        let solutions = solver.solve_all(puzzle, Distinct::Commutative)?;
        let hand = scorer.hand(puzzle.cards());
        let mut ease = 0.0;
        let mut likeliest: Option<(f64, &Expr)> = None;
        for route in solutions.iter() {
            let odds = model::odds(&scorer.route(hand, route));
            ease += odds;
            if likeliest.is_none_or(|(best, _)| odds > best) {
                likeliest = Some((odds, route));
            }
        }
        Ok(likeliest.map(|(_, route)| Self {
            ease,
            count: solutions.len(),
            likeliest: route.clone(),
            needs_fractions: solutions.needs_fractions(),
        }))
    }
}
