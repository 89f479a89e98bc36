//! Dealing one game after another.

use super::Game;
use crate::{
    DealOptions, Dealt, Detail, GenerateError, GenerateOptions, PuzzleSet, Ruleset, Searcher,
};

const USUAL_ROUNDS: u64 = 10;

crate::options! {
    /// Which games to play.
    pub struct PlayOptions in "Puzzles" {
        /// The number of hands [default: 10, or all that fit if there are fewer]
        rounds: Option<u64> as "N",
        /// Which puzzles to deal
        deal: DealOptions,
    }
}

/// Games whose puzzles all differ. If some may have no solution, every level is kept secret.
pub struct Rounds {
    set: PuzzleSet,
    searcher: Searcher,
}

impl Rounds {
    /// Checks the options, and that there are enough puzzles.
    pub fn new(PlayOptions { rounds, deal }: PlayOptions) -> Result<Self, GenerateError> {
        let searcher = deal.common.search.searcher();
        let mut options = GenerateOptions { deal, ..GenerateOptions::default() };
        options.query.detail = Some(Detail::Solvable);
        let mut total = rounds.unwrap_or(USUAL_ROUNDS);
        loop {
            match PuzzleSet::new(GenerateOptions { count: Some(total), ..options.clone() }) {
                Err(GenerateError::TooFew { exist: 1.., .. }) if rounds.is_none() => total -= 1,
                set => return Ok(Self { set: set?, searcher }),
            }
        }
    }

    /// The number of games in all.
    pub fn total(&self) -> u64 {
        self.set.counts().iter().sum()
    }

    /// The rules in force.
    pub fn ruleset(&self) -> Ruleset {
        self.set.ruleset()
    }

    /// Whether the player is to reckon with puzzles that have no solution.
    pub fn may_be_unsolvable(&self) -> bool {
        self.set.options().unsolvable > 0.0
    }
}

impl Iterator for Rounds {
    type Item = Result<Game, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.set.next()?.map(|Dealt { ruleset, answer, .. }| {
            let level = answer.difficulty.map(|it| it.level);
            let game = Game::rated(answer.puzzle, level, self.searcher.clone());
            Game { faces: ruleset.faces, hides_level: self.may_be_unsolvable(), ..game }
        }))
    }
}
