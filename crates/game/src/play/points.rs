//! What a game is worth, and the totals of many.

use frac_core::Frac;
use make24_solver::Sign;
use serde::{Deserialize, Serialize};

use super::Game;
use crate::{HintLevel, Language, Level};

/// In Countdown, the points for a value within each distance of the target.
const COUNTDOWN_POINTS: [(u8, u32); 3] = [(0, 10), (5, 7), (10, 5)];
/// Seeing that there is no solution is worth as much as a puzzle of this level.
const NO_SOLUTION_LEVEL: Level = Level::Hard;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The target was made.
    Solved,
    /// The player said rightly that there is no solution.
    NoSolution,
    /// The player settled for a value near the target.
    Near,
    /// The player gave up.
    GaveUp,
}

/// A value that is near enough to the target to score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Near {
    /// The value.
    pub value: Frac,
    /// How far it is from the target.
    pub distance: Frac,
    /// What it is worth, less the cost of the hints so far.
    pub points: u32,
}

/// The totals of the games that a player has finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Session {
    /// The games.
    pub played: u32,
    /// Those that were solved, or rightly said to have no solution.
    pub solved: u32,
    /// Their points.
    pub points: u32,
    /// The games solved in a row, up to the last.
    pub streak: u32,
    /// The longest such run.
    pub best_streak: u32,
}

impl Ending {
    /// Whether the player got the puzzle right.
    pub fn is_win(self) -> bool {
        matches!(self, Self::Solved | Self::NoSolution)
    }
}

impl Near {
    /// The value and its distance, in words for the player.
    pub fn text(&self, language: Language) -> String {
        let Self { value, distance, .. } = self;
        match language {
            Language::English => format!("{value} is {distance} away"),
            Language::Chinese => format!("{value} 与目标相差 {distance}"),
        }
    }
}

impl Session {
    /// Counts a game, if it is over.
    pub fn add(&mut self, game: &Game) {
        let Some(ending) = game.ending() else { return };
        self.played = self.played.saturating_add(1);
        self.solved = self.solved.saturating_add(ending.is_win().into());
        self.points = self.points.saturating_add(game.points());
        self.streak = if ending.is_win() { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }

    /// Ends a game, and says whether it was counted. One in which the player `quits` counts only
    /// if it scores.
    pub fn end(&mut self, game: &mut Game, quits: bool) -> bool {
        game.give_up();
        let counts = !quits || game.points() > 0;
        if counts {
            self.add(game);
        }
        counts
    }
}

impl Game {
    /// The points won, which are 0 until the end.
    ///
    /// A puzzle is worth 30, 60, 90 or 120 by its level, and 90 if it has no solution. Countdown
    /// scores 10 for the target, 7 within 5 and 5 within 10. Each hint costs a third.
    pub fn points(&self) -> u32 {
        match self.ending {
            Some(Ending::Solved | Ending::NoSolution) => self.worth(),
            Some(Ending::Near) => self.nearest().map_or(0, |near| near.points),
            Some(Ending::GaveUp) | None => 0,
        }
    }

    /// Where near values score, the nearest of the cards and of the results of all turns, if it is near enough.
    pub fn nearest(&self) -> Option<Near> {
        let made = self.nearest.last().map(|played| played.result());
        let values = self.puzzle().cards().iter().chain(made);
        values.filter_map(|value| self.near(value)).min_by_key(|near| near.distance.clone())
    }

    /// Whether the steps are those of Countdown, where a value near the target scores.
    pub fn scores_near_values(&self) -> bool {
        let rules = self.puzzle().rules();
        rules.any_subset && !rules.fractions && rules.sign == Sign::Positive
    }

    /// The points for getting the puzzle right now.
    pub(super) fn worth(&self) -> u32 {
        self.less_penalties(match self.scores_near_values() {
            true => COUNTDOWN_POINTS[0].1,
            false => 30 * (self.level.unwrap_or(NO_SOLUTION_LEVEL) as u32 + 1),
        })
    }

    /// Whether making `value` would score, and be nearer than any value made before.
    pub(super) fn is_nearer(&self, value: &Frac) -> bool {
        let best = self.nearest.last().and_then(|played| self.near(played.result()));
        self.near(value).is_some_and(|near| best.is_none_or(|best| near.distance < best.distance))
    }

    pub(super) fn near(&self, value: &Frac) -> Option<Near> {
        let distance = (value - self.puzzle().target()).abs();
        let (_, points) = COUNTDOWN_POINTS.into_iter().find(|it| distance <= it.0.into())?;
        let points = self.less_penalties(points);
        self.scores_near_values().then(|| Near { value: value.clone(), distance, points })
    }

    fn less_penalties(&self, points: u32) -> u32 {
        let shares = HintLevel::ALL.len() as u32;
        points * shares.saturating_sub(self.penalties) / shares
    }
}
