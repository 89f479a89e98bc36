//! Judging a worked solution, step by step.

mod game;
mod reached;
mod routes;
mod written;

use make24_expr::Faces;
use make24_solver::{GaveUp, Move, Position, Solver};

use super::finding::Finding;
use super::table::Table;
use super::text::{self, Chain, Line, Statement};
use super::{CheckOptions, MAX_REPLY_BYTES, Verdict};
use game::Game;
use reached::Reached;

/// The moves that a player types in mid-game: one step or several, or a calculation with some of
/// the numbers on the table. Where equal numbers leave a choice, it is one that wins, or else the
/// first.
///
/// ```
/// use make24_game::{Faces, Puzzle, read_moves};
/// use make24_solver::Position;
///
/// let start = Position::new(Puzzle::new([4, 4, 10, 10], 24)?);
/// assert_eq!(read_moves("10 * 10 - 4", &start, Faces::Ranked).unwrap().len(), 2);
/// let verdict = read_moves("10 * 10 = 20", &start, Faces::Ranked).unwrap_err();
/// assert_eq!(verdict.message, "this makes 100, not 20");
/// # Ok::<(), make24_solver::PuzzleError>(())
/// ```
pub fn read_moves(text: &str, position: &Position, faces: Faces) -> Result<Vec<Move>, Verdict> {
    if text.len() > MAX_REPLY_BYTES {
        return Err(Finding::ReplyTooLong.into());
    }
    let (mut reached, mut steps) =
        (Reached::new(position.clone(), faces, false), steps(text).peekable());
    if steps.peek().is_none() {
        if let Statement::Nothing = Line::new(text).statement() {
            return Err(Finding::NoAnswer.into());
        }
        // Typed alone, `4!`, `-3` and `12` are moves.
        reached.play(&reached.read(&[text.trim()], None)?)?;
    }
    for step in steps {
        reached.play(&reached.read(&step.sides, step.list)?)?;
    }
    let won = reached.current().iter().find(|&&id| reached.position(id).is_won());
    Ok(reached.moves_to(*won.unwrap_or(&reached.current()[0])))
}

pub(super) fn judge(
    solver: &mut Solver,
    reply: &str,
    table: Table,
    solvable: Option<bool>,
    options: CheckOptions,
) -> Result<Verdict, GaveUp> {
    let mut game = Game::new(table, options.backtracking);
    let mut form = (false, false);
    let read = super::turn(reply, options).and_then(|turn| {
        let answer = super::candidate(&turn, options)?;
        form = (answer.is_marked, Line::new(&answer.text).calculates());
        let ending = game.play_turn(&turn);
        Ok(game.verdict(ending))
    });
    let verdict = read.unwrap_or_else(|fault| Some(fault.into()));
    let (verdict, solvable) = match verdict {
        Some(verdict) => (verdict, solvable),
        None => {
            let solvable = solvable.map_or_else(|| solver.is_solvable(table.puzzle), Ok)?;
            (Verdict::on_claim(solvable), Some(solvable))
        }
    };
    let (is_marked, calculates) = form;
    Ok(Verdict { is_marked, calculates, ..game.with_findings(verdict, solver, solvable) })
}

/// A bound on the positions that steps may fit, which keeps the reading linear.
struct Work(usize);

impl Default for Work {
    fn default() -> Self {
        Self(1 << 24)
    }
}

impl Work {
    /// The cost of trying a move, where looking at a position costs 1.
    const MOVE: usize = 16;

    /// Adds the allowance for one more step.
    fn earn(&mut self) {
        self.0 += if self.0 > 0 { 16 * Self::MOVE } else { 0 };
    }

    /// Once it is all spent, every call fails.
    fn spend(&mut self, work: usize) -> Result<(), Finding> {
        self.0 = self.0.saturating_sub(work);
        if self.0 == 0 { Err(Finding::TooManyPositions) } else { Ok(()) }
    }
}

fn steps(text: &str) -> impl Iterator<Item = Chain<'_>> {
    text::passages(text).flat_map(Line::steps)
}
