//! Getting on with a game. Moves on one number use none up, so they could go on for ever.

use std::collections::{HashSet, VecDeque};

use make24_expr::Expr;
use make24_solver::{GaveUp, Move, Position, Solver};

/// The fewest moves that win, or that end with a move on two numbers and keep the game winnable.
///
/// # Panics
/// If `start` is lost.
pub(super) fn shortest_advance(solver: &mut Solver, start: &Position) -> Result<Vec<Move>, GaveUp> {
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start.clone(), Vec::new())]);
    while let Some((position, path)) = queue.pop_front() {
        for played in position.moves() {
            let (next, is_advance) = (position.play(&played), played.op().arity() == 2);
            if (is_advance || seen.insert(next.clone())) && solver.is_solvable(next.puzzle())? {
                let path = [&path[..], &[played]].concat();
                if is_advance || next.is_won() {
                    return Ok(path);
                }
                queue.push_back((next, path));
            }
        }
    }
    unreachable!("a position that can be won has a move that keeps it so")
}

/// The solution that `moves` work out, which must win.
pub(crate) fn winning_expr(start: &Position, moves: &[Move]) -> Expr {
    let is_target = |it: &Expr| it.eval().as_ref() == Ok(start.puzzle().target());
    start.exprs(moves).into_iter().find(is_target).expect("the moves win")
}
