//! A round of play, which every front end drives. It does not time the player.

mod error;
mod points;
mod rounds;
mod saved;
mod turns;
mod view;

use make24_expr::{Distinct, Expr, Faces};
use make24_solver::{GaveUp, Move, Position, Puzzle, Step};

pub use error::PlayError;
pub use points::{Ending, Near, Session};
pub use rounds::{PlayOptions, Rounds};
pub use view::{Tile, View};

use crate::advance::winning_expr;
use crate::{GenerateError, HintLevel, Level, Preset, Searcher, rate};

/// One puzzle and its player.
///
/// A refused turn leaves the table as it was. With serde, a game is stored as its puzzle and its
/// moves, which are played again when it is read.
///
/// ```
/// use make24_game::{Ending, Game, Op, Puzzle};
///
/// let mut game = Game::new(Puzzle::new([4, 4, 10, 10], 24)?)?;
/// game.play("10 * 10")?;
/// game.tap(Op::Sub, &[2, 0])?;
/// assert_eq!(game.position().puzzle().to_string(), "4 96 = 24");
/// game.play("96 / 4 = 24")?;
/// assert_eq!((game.ending(), game.points()), (Some(Ending::Solved), 120));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    faces: Faces,
    /// A puzzle without a solution has none.
    level: Option<Level>,
    /// Whether the player must not learn from the level that there is a solution.
    hides_level: bool,
    moves: Vec<Move>,
    position: Position,
    /// A right answer that was typed in a form with no moves of its own.
    answer: Option<String>,
    /// Where a near value scores, the moves that have come nearest so far, even if since undone.
    nearest: Vec<Move>,
    /// The hints and the wrong claims that there is no solution.
    penalties: u32,
    /// The last hint on the present position.
    hinted: Option<HintLevel>,
    ending: Option<Ending>,
    searcher: Searcher,
}

impl Game {
    /// A game of a puzzle of this level. The same arguments deal the same puzzle.
    pub fn deal(preset: Preset, level: Level, seed: u64) -> Result<Self, GenerateError> {
        let mut options = PlayOptions { rounds: Some(1), ..PlayOptions::default() };
        options.deal.common.rules = preset.into();
        options.deal.difficulty = vec![level];
        options.deal.seed = Some(seed);
        Rounds::new(options)?.next().expect("one round was asked for")
    }

    /// A game of any puzzle, with or without a solution.
    pub fn new(puzzle: Puzzle) -> Result<Self, GaveUp> {
        Self::with_searcher(puzzle, Searcher::default())
    }

    /// Like [`new`](Self::new), where each search has the limits of `searcher`.
    pub fn with_searcher(puzzle: Puzzle, mut searcher: Searcher) -> Result<Self, GaveUp> {
        let level = rate(searcher.next_hand(), &puzzle)?.map(|it| it.level);
        Ok(Self::rated(puzzle, level, searcher))
    }

    fn rated(puzzle: Puzzle, level: Option<Level>, searcher: Searcher) -> Self {
        let start = Position::new(puzzle);
        Self {
            position: start.clone(),
            start,
            faces: Faces::Ranked,
            level,
            hides_level: level.is_none(),
            moves: Vec::new(),
            answer: None,
            nearest: Vec::new(),
            penalties: 0,
            hinted: None,
            ending: None,
            searcher,
        }
    }

    /// Sets the worth of the card letters that the player types.
    #[must_use]
    pub fn with_faces(self, faces: Faces) -> Self {
        Self { faces, ..self }
    }

    /// Keeps the level secret until the end, for a player who is to tell if there is a solution.
    #[must_use]
    pub fn with_hidden_level(self) -> Self {
        Self { hides_level: true, ..self }
    }

    /// Sets the limits of later searches. They are not stored with the game.
    pub fn set_searcher(&mut self, searcher: Searcher) {
        self.searcher = searcher;
    }

    /// The cards as they were dealt, the target and the rules.
    pub fn puzzle(&self) -> &Puzzle {
        self.start.puzzle()
    }

    /// The numbers now on the table.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that stand, as a player writes them down.
    pub fn steps(&self) -> Vec<Step> {
        let mut position = self.start.clone();
        let write = |played: &Move| {
            let step = position.step(played);
            position = position.play(played);
            step
        };
        self.moves.iter().map(write).collect()
    }

    /// The level, unless it is still secret or the puzzle has no solution.
    pub fn level(&self) -> Option<Level> {
        self.level.filter(|_| !self.hides_level || self.ending.is_some())
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// After the end, one solution, if the puzzle has any. It takes no listing of them all.
    pub fn solution(&mut self) -> Result<Option<Expr>, PlayError> {
        self.ending.ok_or(PlayError::NotOver)?;
        Ok(self.searcher.next_hand().solve(self.start.puzzle())?)
    }

    /// After the end, up to `limit` solutions other than the player's own, simplest first.
    pub fn other_solutions(&mut self, limit: usize) -> Result<Vec<Expr>, PlayError> {
        self.ending.ok_or(PlayError::NotOver)?;
        let class = |solution: &Expr| solution.canonical(Distinct::Essential);
        let own = self.position.is_won().then(|| class(&winning_expr(&self.start, &self.moves)));
        let solver = self.searcher.next_hand();
        let all =
            solver.simplest(self.start.puzzle(), Distinct::Essential, limit.saturating_add(1))?;
        Ok(all.into_iter().filter(|it| Some(class(it)) != own).take(limit).collect())
    }

    /// The position after `moves` from the start.
    fn after(&self, moves: &[Move]) -> Position {
        moves.iter().fold(self.start.clone(), |position, played| position.play(played))
    }
}
