//! Says in plain words what the model saw in a puzzle.

use frac_core::Frac;
use make24_expr::{Expr, Op};
use make24_solver::Puzzle;

use super::Routes;
use super::model::{is_factor, is_padding};

/// The reasons for a hand whose routes are all known.
pub(super) fn of_routes(puzzle: &Puzzle, routes: &Routes) -> Vec<String> {
    let (cards, target) = (puzzle.cards(), puzzle.target());
    let mut reasons = vec![String::from(match routes.count {
        1 => "only one route leads to the target",
        2..=4 => "few routes lead to the target",
        5..=11 => "several routes lead to the target",
        _ => "many routes lead to the target",
    })];
    let story = Story::of(&routes.likeliest);
    if routes.needs_fractions {
        reasons.push("every route needs a fraction".into());
    }
    if story.peak > Frac::from(40) && story.peak > &target.abs() * &Frac::from(2) {
        reasons.push(format!("the likeliest route goes as far as {}", story.peak));
    }
    let factor_pair = story.last.as_ref().filter(|(op, left, right)| {
        *op == Op::Mul && is_factor(left, target) && is_factor(right, target)
    });
    if let Some((_, left, right)) = factor_pair {
        reasons.push(format!("it ends with the factor pair {left} and {right}"));
    } else if story.last.is_none() {
        reasons.push("it takes next to no arithmetic".into());
    } else if !story.multiplies {
        reasons.push("it is mostly adding and subtracting".into());
    } else if cards.iter().any(|card| is_factor(card, target)) {
        reasons.push("a card divides the target, but the likeliest route is no factor pair".into());
    } else {
        reasons.push("the likeliest route does not end with a factor pair".into());
    }
    if story.cancels {
        reasons.push("equal numbers cancel".into());
    }
    reasons
}

/// The reasons for a large hand, where a likely opening leaves a solution with chance `alive`.
pub(super) fn of_openings(puzzle: &Puzzle, alive: f64) -> Vec<String> {
    let how_many = match alive {
        ..0.02 => "hardly any",
        ..0.15 => "few",
        ..0.5 => "some",
        _ => "most",
    };
    vec![
        format!("{how_many} of the obvious openings keep the target in reach"),
        format!("there are {} cards to work with", puzzle.cards().len()),
    ]
}

/// What happens along a route, padding aside.
#[derive(Default)]
struct Story {
    /// The size of the largest result.
    peak: Frac,
    last: Option<(Op, Frac, Frac)>,
    multiplies: bool,
    cancels: bool,
}

impl Story {
    fn of(route: &Expr) -> Self {
        let mut story = Self::default();
        route.fold(Frac::clone, |op, left, right| {
            let result = op.apply(&left, &right).unwrap_or_default();
            if is_padding(op, &left, &right) {
                story.cancels |= left == right && !op.is_commutative();
            } else {
                story.peak = result.abs().max(story.peak.clone());
                story.multiplies |= !op.is_additive();
                story.last = Some((op, left, right));
            }
            result
        });
        story
    }
}
