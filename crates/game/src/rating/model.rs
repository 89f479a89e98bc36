//! What makes a route costly, and by how much. It is public only for `cargo xtask fit-rating`.
//!
//! All logarithms and powers come from `libm`, whose results are the same on every machine.

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};
use make24_solver::{Distinct, GaveUp, Puzzle, Solver};

/// The cost of each feature, in the order of `Feature`, as `cargo xtask fit-rating` prints it.
pub const WEIGHTS: [(&str, f64); FEATURES] = [
    ("base", -2.86),
    ("choices", 1.62),
    ("decoy", 0.26),
    ("size", 0.47),
    ("by one", -1.03),
    ("doubling", -0.52),
    ("awkward sum", 0.54),
    ("division", 0.42),
    ("fraction", 2.36),
    ("negative", 2.30),
    ("factor card", -0.17),
];

/// The number of weights.
pub const FEATURES: usize = 11;

/// How much of each feature a route has.
pub type Features = [f64; FEATURES];

enum Feature {
    /// One for every route.
    Base,
    /// The logarithm of the number of different pairs of cards, each a first move to try.
    Choices,
    /// Each card that divides the target sends people looking for its partner.
    Decoy,
    /// The logarithm of each result on the way.
    Size,
    /// Adding or taking away 1.
    ByOne,
    /// Adding a number to itself.
    Doubling,
    AwkwardSum,
    Division,
    Fraction,
    Negative,
    /// The step that makes the target uses a card that divides it, so that search pays off.
    FactorCard,
}

/// How many numbers people take in at a glance, and the size of the hands that were timed.
pub(super) const SPAN: usize = 4;
/// The cost of each card that a route uses beyond [`SPAN`], and the saving for each one fewer.
/// Every timed route has four cards, so this is chosen and not fitted.
const CARD_COST: f64 = 1.5;

/// The features of every route of a puzzle.
pub fn routes(solver: &mut Solver, puzzle: &Puzzle) -> Result<Vec<Features>, GaveUp> {
    let scorer = Scorer::new(puzzle.target());
    let hand = scorer.hand(puzzle.cards());
    let solutions = solver.solve_all(puzzle, Distinct::Commutative)?;
    Ok(solutions.iter().map(|route| scorer.route(hand, route).features).collect())
}

/// The score of a puzzle whose routes' odds add up to `ease`.
pub fn score(ease: f64) -> f64 {
    1.0 / (1.0 + ease)
}

/// How readily people try a route: `exp(-cost)`.
pub(super) fn odds(tally: &Tally) -> f64 {
    let fitted: f64 = tally.features.iter().zip(WEIGHTS).map(|(x, (_, weight))| x * weight).sum();
    libm::exp(-fitted - CARD_COST * tally.extra_cards)
}

/// The features of a hand, a step or a whole route.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    features: Features,
    extra_cards: f64,
}

impl Tally {
    fn add(&mut self, feature: Feature, amount: impl Into<f64>) {
        self.features[feature as usize] += amount.into();
    }
}

/// Finds the features of play towards one target.
pub(super) struct Scorer<'a> {
    target: &'a Frac,
    /// Sizes are measured against a target above 24, since such a game calls for large steps.
    size_scale: f64,
}

impl<'a> Scorer<'a> {
    pub fn new(target: &'a Frac) -> Self {
        Self { target, size_scale: (size(&Frac::from(24)) / size(target)).min(1.0) }
    }

    /// What all routes from these cards share.
    pub fn hand(&self, cards: &[Frac]) -> Tally {
        let earlier = |i: usize| cards[..i].iter().filter(|card| **card == cards[i]).count();
        let [different, twins] =
            [0, 1].map(|n| (0..cards.len()).filter(|&i| earlier(i) == n).count());
        let pairs = (different * (different - 1) / 2 + twins).clamp(1, SPAN * (SPAN - 1) / 2);
        let decoys = cards.iter().filter(|card| is_factor(card, self.target)).count();
        let mut tally = Tally { extra_cards: -(SPAN as f64), ..Tally::default() };
        tally.add(Feature::Base, 1);
        tally.add(Feature::Choices, libm::log(pairs as f64));
        tally.add(Feature::Decoy, decoys.min(SPAN) as f64);
        tally
    }

    /// The features of a route, on top of those of its hand.
    pub fn route(&self, mut tally: Tally, route: &Expr) -> Tally {
        tally.extra_cards += route.numbers().count() as f64;
        let leaf = |card: &Frac| (card.clone(), is_factor(card, self.target));
        route.fold(leaf, |op, operands| {
            let result = op.eval(&operands.clone().map(|it| it.0)).unwrap_or_default();
            let Operands::Two([(left, left_is_factor_card), (right, right_is_factor_card)]) =
                operands
            else {
                return (result, false);
            };
            if self.step(&mut tally, op, &left, &right, &result) && result == *self.target {
                tally.add(Feature::FactorCard, left_is_factor_card || right_is_factor_card);
            }
            (result, false)
        });
        tally
    }

    /// Adds the features of one step, and says whether it takes any working out.
    pub fn step(
        &self,
        tally: &mut Tally,
        op: Op,
        left: &Frac,
        right: &Frac,
        result: &Frac,
    ) -> bool {
        let on_the_way = result != self.target;
        tally.add(Feature::Fraction, on_the_way && !result.is_integer());
        tally.add(Feature::Negative, result.is_negative() && !self.target.is_negative());
        if is_padding(op, left, right) {
            return false;
        }
        if on_the_way {
            tally.add(Feature::Size, size(result) * self.size_scale);
        }
        tally.add(Feature::ByOne, op.is_additive() && (left.is_one() || right.is_one()));
        tally.add(Feature::Division, op == Op::Div);
        tally.add(Feature::Doubling, op == Op::Add && left == right);
        tally.add(Feature::AwkwardSum, is_awkward_sum(op, result, self.target));
        true
    }
}

/// Whether a step only gets rid of numbers: `x * 1`, `x + 0`, `x * 0`, `x - x` and the like.
pub(super) fn is_padding(op: Op, left: &Frac, right: &Frac) -> bool {
    left.is_zero()
        || right.is_zero()
        || match op {
            Op::Sub => left == right,
            Op::Mul => left.is_one() || right.is_one(),
            Op::Div => left == right || right.is_one(),
            _ => false,
        }
}

/// Whether a step is a sum that is neither the target nor a factor of it.
pub(super) fn is_awkward_sum(op: Op, result: &Frac, target: &Frac) -> bool {
    op == Op::Add && result != target && !is_factor(result, target)
}

/// Whether `number` divides `target` and is neither 1 nor the target.
pub(super) fn is_factor(number: &Frac, target: &Frac) -> bool {
    let whole = |value: &Frac| value.to_i64().map(i64::unsigned_abs);
    let (Some(number), Some(target)) = (whole(number), whole(target)) else { return false };
    1 < number && number < target && target % number == 0
}

fn size(number: &Frac) -> f64 {
    libm::log((1.0 + number.to_f64().abs()).min(f64::MAX))
}
