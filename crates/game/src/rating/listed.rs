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
    let (scorer, mut routes) = (Scorer::new(puzzle), Routes::default());
    let is_wide = puzzle.rules().ops.is_wide();
    if is_wide {
        let start = Position::new(puzzle.clone());
        let basic = puzzle.clone().with_rules(without_wide_ops(puzzle.rules()));
        // The limit on digits, which only the wider rules have, may forbid a plain route.
        let plain = solver.solve_all(&basic, Distinct::Commutative)?;
        for route in plain.iter().filter(|route| start.route(route).is_ok()) {
            routes.add(&scorer, route.nodes(), 1.0);
        }
        for route in wide_solutions(solver, puzzle)? {
            routes.add(&scorer, route.nodes(), ROUTES_OF_A_SOLUTION);
        }
    } else {
        solver.for_each_tree(puzzle, |route| routes.add(&scorer, route, 1.0))?;
    }

    let Ok(likeliest) = Expr::from_nodes(routes.likeliest) else { return Ok(None) };
    let choice = match (routes.count, routes.first_moves.len()) {
        _ if is_wide => Choice::Unremarkable,
        (1, _) => Choice::OneRoute,
        (_, MANY_FIRST_MOVES) => Choice::ManyFirstMoves,
        _ => Choice::Unremarkable,
    };
    let needs_fractions = routes.has_fraction && needs_fractions(solver, puzzle, &likeliest)?;
    Ok(Some(Survey { ease: routes.ease, likeliest, needs_fractions, choice }))
}

/// Some solutions that use an operator beyond `+ - * /`, and at least one if no other exists.
fn wide_solutions(solver: &mut Solver, puzzle: &Puzzle) -> Result<Vec<Expr>, GaveUp> {
    let mut solutions: Vec<Expr> = if puzzle.cards().len() <= SPAN {
        solver.simplest(puzzle, Distinct::Essential, MOST_WIDE_SOLUTIONS)?.into_iter().collect()
    } else {
        solver.solve(puzzle)?.into_iter().collect()
    };
    let is_wide = |node: &Node| matches!(node, Node::Op(op) if op.basic().is_none());
    solutions.retain(|it| it.nodes().iter().any(is_wide));
    Ok(solutions)
}

/// The totals of the routes so far.
#[derive(Default)]
struct Routes {
    ease: f64,
    count: usize,
    /// The first of those with the best odds, those odds, and whether it passes through a fraction.
    likeliest: Vec<Node>,
    best: f64,
    has_fraction: bool,
    /// Up to [`MANY_FIRST_MOVES`] steps on two cards. `a - b` and `b - a` count as one.
    first_moves: SmallVec<[(Op, Frac, Frac); MANY_FIRST_MOVES]>,
}

impl Routes {
    fn add(&mut self, scorer: &Scorer, route: &[Node], copies: f64) {
        let tally = scorer.route(route);
        let odds = tally.odds();
        if self.count == 0 || odds > self.best {
            (self.best, self.has_fraction) = (odds, tally.has_fraction());
            route.clone_into(&mut self.likeliest);
        }
        self.ease += odds * copies;
        self.count += 1;
        for nodes in route.windows(3) {
            if self.first_moves.len() == MANY_FIRST_MOVES {
                break;
            } else if let [Node::Number(a), Node::Number(b), Node::Op(op)] = nodes {
                let first_move = (*op, a.min(b).clone(), a.max(b).clone());
                if !self.first_moves.contains(&first_move) {
                    self.first_moves.push(first_move);
                }
            }
        }
    }
}
