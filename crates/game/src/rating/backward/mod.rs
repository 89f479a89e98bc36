//! The survey of a large hand, in which people work back from the target.

mod hand;
mod odds;
mod search;

use frac_core::Frac;
use make24_expr::{Expr, Op};
use make24_solver::{GaveUp, Position, Puzzle, Solver};

use super::{Choice, Survey, needs_fractions, without_wide_ops};

pub(super) fn survey(solver: &mut Solver, puzzle: &Puzzle) -> Result<Option<Survey>, GaveUp> {
    let found = if puzzle.rules().in_order { None } else { search::run(puzzle) };
    let ease = found.as_ref().map_or(0.0, |found| found.ease);
    if let Some(found) = found
        && let Some(likeliest) = complete(solver, puzzle, found.likeliest, found.spare)?
    {
        let choice = Choice::Unremarkable;
        return Ok(Some(Survey { ease, likeliest, needs_fractions: false, choice }));
    }

    let Some(likeliest) = solver.solve(puzzle)? else { return Ok(None) };
    let odds = odds::of_route(&likeliest);
    let is_unusual = ease == 0.0 && odds < odds::UNUSUAL;
    Ok(Some(Survey {
        ease: ease + odds,
        needs_fractions: needs_fractions(solver, puzzle, &likeliest)?,
        likeliest,
        choice: if is_unusual { Choice::NoUsualRoute } else { Choice::Unremarkable },
    }))
}

/// Makes a solution of a route that leaves `spare` cards: if they must be used, they make 0 or 1.
fn complete(
    solver: &mut Solver,
    puzzle: &Puzzle,
    route: Expr,
    spare: Vec<Frac>,
) -> Result<Option<Expr>, GaveUp> {
    let rules = puzzle.rules();
    // The limit on digits is the one rule that the search does not know.
    let is_legal = |route: &Expr| {
        rules.digit_limit().is_none() || Position::new(puzzle.clone()).route(route).is_ok()
    };
    if spare.is_empty() {
        return Ok(Some(route).filter(is_legal));
    }
    for (op, neutral) in [(Op::Add, 0), (Op::Mul, 1)] {
        if rules.ops.contains(op)
            && let Ok(rest) = Puzzle::new(&spare, neutral)
            && let Some(rest) = solver.solve(&rest.with_rules(without_wide_ops(rules)))?
        {
            return Ok(Some(Expr::binary(op, route, rest)).filter(is_legal));
        }
    }
    Ok(None)
}
