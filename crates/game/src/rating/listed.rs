//! The survey of a hand that is small enough to list its routes.

use frac_core::Frac;
use make24_expr::{Expr, Node, Op};
use make24_solver::{Distinct, GaveUp, Position, Puzzle, Solver};
use smallvec::SmallVec;

use super::model::{SPAN, Scorer};
use super::{Choice, Survey, needs_fractions, without_wide_ops};

/// From this many good first moves on, there is a wide choice.
const MANY_FIRST_MOVES: usize = 5;
/// The wider operators give endless variations, so only the simplest solutions with them count.
const MOST_WIDE_SOLUTIONS: usize = 24;
/// The routes that each of those stands for: about the orders in which its steps can be taken.
const ROUTES_OF_A_SOLUTION: f64 = 3.0;

pub(super) fn survey(solver: &mut Solver, puzzle: &Puzzle) -> Result<Option<Survey>, GaveUp> {
    if puzzle.rules().ops.is_wide() {
        return survey_wide(solver, puzzle);
    }
    let routes = solver.solve_all(puzzle, Distinct::Commutative)?;
    let Some((ease, likeliest)) = weigh(puzzle, routes.iter()) else { return Ok(None) };
    let choice = match routes.len() {
        1 => Choice::OneRoute,
        _ if has_many_first_moves(&routes) => Choice::ManyFirstMoves,
        _ => Choice::Unremarkable,
    };
    let needs_fractions = routes.needs_fractions() && puzzle.target().is_integer();
    Ok(Some(Survey { ease, likeliest: likeliest.clone(), needs_fractions, choice }))
}

fn survey_wide(solver: &mut Solver, puzzle: &Puzzle) -> Result<Option<Survey>, GaveUp> {
    let (start, basic) = (Position::new(puzzle.clone()), without_wide_ops(puzzle.rules()));
    let plain = solver.solve_all(&puzzle.clone().with_rules(basic), Distinct::Commutative)?;
    let others: Vec<Expr> = if puzzle.cards().len() <= SPAN {
        solver.simplest(puzzle, Distinct::Essential, MOST_WIDE_SOLUTIONS)?.into_iter().collect()
    } else {
        solver.solve(puzzle)?.into_iter().collect()
    };
    // The limit on digits, which only the wider rules have, may forbid a plain route.
    let plain = plain.iter().filter(|route| start.route(route).is_ok());
    let others = others.iter().filter(|route| operators(route).any(|op| op.basic().is_none()));
    let Some((ease, likeliest)) = weigh(puzzle, plain.chain(others)) else { return Ok(None) };
    let needs_fractions = needs_fractions(solver, puzzle, likeliest)?;
    let (likeliest, choice) = (likeliest.clone(), Choice::Unremarkable);
    Ok(Some(Survey { ease, likeliest, needs_fractions, choice }))
}

/// The sum of the odds of the routes, and the first of those with the best.
fn weigh<'a>(puzzle: &Puzzle, routes: impl Iterator<Item = &'a Expr>) -> Option<(f64, &'a Expr)> {
    let mut routes = routes.peekable();
    let (mut ease, mut best) = (0.0, (0.0, *routes.peek()?));
    let scorer = Scorer::new(puzzle);
    for route in routes {
        let odds = scorer.route(route).odds();
        let is_plain = operators(route).all(|op| op.basic().is_some());
        ease += if is_plain { odds } else { odds * ROUTES_OF_A_SOLUTION };
        if odds > best.0 {
            best = (odds, route);
        }
    }
    Some((ease, best.1))
}

fn operators(route: &Expr) -> impl Iterator<Item = Op> {
    route.nodes().iter().filter_map(|node| if let Node::Op(op) = node { Some(*op) } else { None })
}

/// A first move is an operator straight after two cards. `a - b` and `b - a` count as one.
fn has_many_first_moves(routes: &[Expr]) -> bool {
    let mut seen = SmallVec::<[(Op, &Frac, &Frac); MANY_FIRST_MOVES]>::new();
    routes.iter().flat_map(|route| route.nodes().windows(3)).any(|nodes| {
        if let [Node::Number(a), Node::Number(b), Node::Op(op)] = nodes {
            let (a, b) = if b < a { (b, a) } else { (a, b) };
            if !seen.contains(&(*op, a, b)) {
                seen.push((*op, a, b));
            }
        }
        seen.len() == MANY_FIRST_MOVES
    })
}
