//! Says in plain words what the model saw in a puzzle.

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};
use make24_solver::Puzzle;

use super::Routes;
use super::model::{is_awkward_sum, is_factor, is_padding};

/// The reasons for a hand whose routes are all known.
pub(super) fn of_routes(puzzle: &Puzzle, routes: &Routes) -> Vec<String> {
    let (cards, target) = (puzzle.cards(), puzzle.target());
    let mut reasons = vec![String::from(match routes.count {
        1 => "only one route leads to the target",
        2..=4 => "few routes lead to the target",
        5..=11 => "several routes lead to the target",
        _ => "many routes lead to the target",
    })];
    let story = Story::of(&routes.likeliest, target);
    if routes.needs_fractions {
        reasons.push("every route needs a fraction".into());
    }
    let mut tell = |what: &str| reasons.push(["the likeliest route ", what].concat());
    match &story.last {
        Some((Op::Mul, a, b)) if is_factor(a, target) && is_factor(b, target) => {
            tell(&format!("ends with the factor pair {a} and {b}"));
        }
        None => tell("takes next to no arithmetic"),
        _ if !story.multiplies && story.awkward_sums > 1 => tell("is a sum with awkward subtotals"),
        _ if !story.multiplies => tell("is mostly adding and subtracting"),
        _ if cards.iter().any(|card| is_factor(card, target)) => {
            tell("ends with no factor pair, though a card suggests one");
        }
        _ => tell("ends with no factor pair"),
    }
    if story.peak > Frac::from(40) && story.peak > &target.abs() * &Frac::from(2) {
        reasons.push(format!("it goes as far as {}", story.peak));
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
    awkward_sums: usize,
    multiplies: bool,
    cancels: bool,
}

impl Story {
    fn of(route: &Expr, target: &Frac) -> Self {
        let mut story = Self::default();
        route.fold(Frac::clone, |op, operands| {
            let result = op.eval(&operands).unwrap_or_default();
            let Operands::Two([left, right]) = operands else { return result };
            if is_padding(op, &left, &right) {
                story.cancels |= left == right && !op.is_commutative();
            } else {
                story.peak = result.abs().max(story.peak.clone());
                story.awkward_sums += usize::from(is_awkward_sum(op, &result, target));
                story.multiplies |= !op.is_additive();
                story.last = Some((op, left, right));
            }
            result
        });
        story
    }
}
