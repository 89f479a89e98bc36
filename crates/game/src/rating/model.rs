//! What makes a route of a small hand costly. It is public only for `cargo xtask fit-rating`.
//!
//! All logarithms and powers come from `libm`, whose results are the same on every machine.

use std::sync::LazyLock;

use frac_core::Frac;
use frac_core::search::{Exact, Quick};
use make24_expr::{Node, Op};
use make24_solver::{Distinct, GaveUp, Puzzle, Solver};

use super::MOST_LISTED;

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

/// What an operator beyond `+ - * /` costs on top of the features of its step. It is chosen too.
fn surcharge(op: Op) -> f64 {
    match op {
        Op::Add | Op::Sub | Op::Mul | Op::Div => 0.0,
        Op::Join | Op::Negate => 0.5,
        _ => 1.5,
    }
}

/// The features of every route of a puzzle of up to five cards.
pub fn routes(solver: &mut Solver, puzzle: &Puzzle) -> Result<Vec<Features>, GaveUp> {
    let (scorer, solutions) =
        (Scorer::new(puzzle), solver.solve_all(puzzle, Distinct::Commutative)?);
    Ok(solutions.iter().map(|route| scorer.route(route.nodes()).features).collect())
}

/// The score of a classic hand whose routes' odds add up to `ease`.
pub fn score(ease: f64) -> f64 {
    1.0 / (1.0 + ease)
}

/// The features of a hand, a step or a whole route.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    features: Features,
    /// The costs that are not fitted.
    chosen: f64,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, feature: Feature, amount: impl Into<f64>) {
        self.features[feature as usize] += amount.into();
    }

    pub fn has_fraction(&self) -> bool {
        self.features[Feature::Fraction as usize] > 0.0
    }

    /// How unlikely people are to try it.
    pub fn cost(&self) -> f64 {
        let fitted = self.features.iter().zip(WEIGHTS).map(|(amount, (_, weight))| amount * weight);
        fitted.sum::<f64>() + self.chosen
    }

    pub fn odds(&self) -> f64 {
        libm::exp(-self.cost())
    }
}

/// Finds the features of play in one puzzle. Steps are worked out exactly, and judged as floats.
pub(crate) struct Scorer {
    target: f64,
    /// A game with a target or a card above 24 calls for large steps, which then cost less.
    size_scale: f64,
    /// What all routes from the cards share.
    hand: Tally,
    is_quick: bool,
}

impl Scorer {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (cards, target) = (puzzle.cards(), float(puzzle.target()));
        let earlier = |i: usize| cards[..i].iter().filter(|card| **card == cards[i]).count();
        let [different, twins] =
            [0, 1].map(|n| (0..cards.len()).filter(|&i| earlier(i) == n).count());
        let pairs = (different * (different - 1) / 2 + twins).clamp(1, SPAN * (SPAN - 1) / 2);
        let decoys = cards.iter().filter(|card| is_factor(float(*card), target)).count();
        let mut hand = Tally { chosen: -CARD_COST * SPAN as f64, ..Tally::default() };
        hand.add(Feature::Base, 1);
        hand.add(Feature::Choices, size(pairs as f64 - 1.0));
        hand.add(Feature::Decoy, decoys.min(SPAN) as f64);
        let largest = cards.iter().map(|card| float(card).abs()).fold(target.abs(), f64::max);
        let size_scale = if largest > 24.0 { size(24.0) / size(largest) } else { 1.0 };
        let is_quick = !puzzle.rules().ops.is_wide() && Quick::holds(cards);
        Self { target, size_scale, hand, is_quick }
    }

    /// The features of a route of a listed hand, in postfix order, with those of the hand.
    pub fn route(&self, route: &[Node]) -> Tally {
        if self.is_quick {
            self.route_in::<Quick>(route, |op, [left, right]| {
                op.basic().map_or(*left, |op| op.apply_unchecked(left, right))
            })
        } else {
            self.route_in::<Frac>(route, |op, operands| {
                op.eval(&operands.map(Frac::clone)[..op.arity()]).unwrap_or_default()
            })
        }
    }

    /// An operator with one operand gets it twice in `eval`.
    #[inline(always)]
    fn route_in<N: Exact>(&self, route: &[Node], eval: impl Fn(Op, [&N; 2]) -> N) -> Tally {
        let entry = |number: N, is_card| (float(&number), is_card, number);
        let mut stack = [(); MOST_LISTED].map(|()| (0.0, true, N::from_frac(&Frac::ZERO)));
        let (mut tally, mut height) = (self.hand, 0);
        for node in route {
            if let Node::Number(card) = node {
                stack[height] = entry(N::from_frac(card), true);
                height += 1;
                tally.chosen += CARD_COST;
            } else if let Node::Op(op) = *node {
                let (left, right) = (&stack[height - op.arity()], &stack[height - 1]);
                let result = entry(eval(op, [&left.2, &right.2]), false);
                let operands = &[left.0, right.0][..op.arity()];
                self.step(&mut tally, op, operands, &[left.1, right.1], result.0);
                height -= op.arity() - 1;
                stack[height - 1] = result;
            }
        }
        tally
    }

    /// Adds the features of one step.
    #[inline(always)]
    pub fn step(
        &self,
        tally: &mut Tally,
        op: Op,
        operands: &[f64],
        are_cards: &[bool],
        result: f64,
    ) {
        let on_the_way = result != self.target;
        tally.chosen += surcharge(op);
        tally.add(Feature::Fraction, on_the_way && !is_whole(result));
        tally.add(Feature::Negative, result < 0.0 && self.target >= 0.0);
        if is_padding(op, operands) {
            return;
        }
        if on_the_way {
            tally.add(Feature::Size, size(result) * self.size_scale);
        } else {
            let is_factor_card = |(&it, &is_card)| is_card && is_factor(it, self.target);
            tally.add(Feature::FactorCard, operands.iter().zip(are_cards).any(is_factor_card));
        }
        tally.add(Feature::ByOne, op.is_additive() && operands.contains(&1.0));
        tally.add(Feature::Division, op == Op::Div);
        tally.add(Feature::Doubling, op == Op::Add && operands[0] == operands[1]);
        tally.add(Feature::AwkwardSum, is_awkward_sum(op, result, self.target));
    }
}

/// Whether a step only gets rid of numbers: `x * 1`, `x + 0`, `x * 0`, `x - x` and the like.
#[inline]
pub(super) fn is_padding<N: PartialEq + From<u8>>(op: Op, operands: &[N]) -> bool {
    let [left, right] = operands else { return false };
    let (zero, one) = (&N::from(0), &N::from(1));
    op != Op::Join && (left == zero || right == zero)
        || match op {
            Op::Sub => left == right,
            Op::Mul | Op::Pow => left == one || right == one,
            Op::Div => left == right || right == one,
            _ => false,
        }
}

/// Whether a step is a sum that is neither the target nor a factor of it.
#[inline]
pub(super) fn is_awkward_sum(op: Op, result: f64, target: f64) -> bool {
    op == Op::Add && result != target && !is_factor(result, target)
}

/// Whether `number` is seen to divide `target`, and is neither 1 nor the target.
#[inline]
pub(crate) fn is_factor(number: f64, target: f64) -> bool {
    let (number, target) = (number.abs(), target.abs());
    let is_in_range = 1.0 < number && number < target && target < EXACT_FLOATS;
    is_in_range && is_whole(number) && is_whole(target / number)
}

/// A float holds every whole number below this, and none but whole numbers above it.
const EXACT_FLOATS: f64 = (1_u64 << 53) as f64;

#[inline]
fn is_whole(number: f64) -> bool {
    // Adding this leaves no room for a fraction, and is quicker than a cast.
    const ROUND: f64 = EXACT_FLOATS / 2.0;
    let size = number.abs();
    (size + ROUND - ROUND == size) | (size >= ROUND)
}

/// A float near the number, which is finite for any.
#[inline]
pub(crate) fn float(number: &impl Exact) -> f64 {
    number.to_f64().clamp(f64::MIN, f64::MAX)
}

/// How large a number feels: the logarithm of 1 plus its distance from 0.
#[inline]
pub(crate) fn size(number: f64) -> f64 {
    static SMALL: LazyLock<[f64; 256]> =
        LazyLock::new(|| std::array::from_fn(|it| libm::log(1.0 + it as f64)));
    match number.abs() {
        small if f64::from(small as u8) == small => SMALL[usize::from(small as u8)],
        other => libm::log(1.0 + other),
    }
}
