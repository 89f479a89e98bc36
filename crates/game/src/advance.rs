//! Getting on with a game. Moves on one number use none up, so they could go on for ever.

use std::collections::{HashSet, VecDeque};

use make24_expr::{Expr, Node, Op};
use make24_solver::{GaveUp, Move, Position, Puzzle, Solver};

/// The fewest moves that win, or that end with a move on two numbers and keep the game winnable.
///
/// # Panics
/// If `start` is lost.
pub(crate) fn shortest_advance(solver: &mut Solver, start: &Position) -> Result<Vec<Move>, GaveUp> {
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

/// A minus sign is the one move that a later hint could take back. So a route may begin with one
/// only if no other gets to a step on two numbers sooner.
pub(crate) fn without_circles(
    solver: &mut Solver,
    puzzle: &Puzzle,
    route: Expr,
) -> Result<Expr, GaveUp> {
    if !begins_with_a_sign(&route) {
        return Ok(route);
    }
    let start = &Position::new(puzzle.clone());
    let moves = start.route(&route).expect("a solution is legal");
    let mut shortest = shortest_advance(solver, start)?;
    let advance = moves.iter().position(|it| it.op().arity() == 2).map_or(moves.len(), |it| it + 1);
    if advance <= shortest.len() {
        return Ok(route);
    }
    let reached = shortest.iter().fold(start.clone(), |position, it| position.play(it));
    let rest = solver.solve(reached.puzzle())?.expect("an advance keeps the game winnable");
    shortest.extend(reached.route(&rest).expect("a solution is legal"));
    Ok(winning_expr(start, &shortest))
}

pub(crate) fn begins_with_a_sign(route: &Expr) -> bool {
    route.nodes().iter().find(|node| matches!(node, Node::Op(_))) == Some(&Node::Op(Op::Negate))
}

/// The solution that `moves` work out, which must win.
pub(crate) fn winning_expr(start: &Position, moves: &[Move]) -> Expr {
    let is_target = |it: &Expr| it.eval().as_ref() == Ok(start.puzzle().target());
    start.exprs(moves).into_iter().find(is_target).expect("the moves win")
}
