//! A brute-force judge of trees, written from the rules. It shares only the four operations on
//! fractions with the checker.

use make24_expr::{Frac, Op};
use make24_solver::{Puzzle, Rules, Sign};
use rand::Rng;
use rand::seq::IndexedRandom;

pub enum Tree {
    /// The digits of a number, which may be one card or several.
    Number(String),
    Unary(Op, Box<Tree>),
    Binary(Op, Box<Tree>, Box<Tree>),
}

impl Tree {
    /// A tree on `cards` in this order, whatever the rules.
    pub fn random(cards: &[Frac], rng: &mut impl Rng) -> Self {
        let tree =
            if cards.len() == 1 || cards.len() < 4 && !cards[0].is_zero() && rng.random_bool(0.1) {
                Self::Number(cards.iter().map(Frac::to_string).collect())
            } else {
                let (left, right) = cards.split_at(rng.random_range(1..cards.len()));
                let op = *[Op::Add, Op::Add, Op::Sub, Op::Sub, Op::Mul, Op::Mul, Op::Div, Op::Pow]
                    .choose(rng)
                    .unwrap();
                Self::Binary(op, Self::random(left, rng).into(), Self::random(right, rng).into())
            };
        let unary = [Op::Factorial, Op::Root, Op::Negate, Op::Negate].get(rng.random_range(0..24));
        unary.into_iter().fold(tree, |tree, &op| Self::Unary(op, tree.into()))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Number(digits) => digits.clone(),
            Self::Unary(Op::Factorial, part) => format!("({}!)", part.text()),
            Self::Unary(Op::Root, part) => format!("sqrt({})", part.text()),
            Self::Unary(_, part) => format!("(-{})", part.text()),
            Self::Binary(op, left, right) => format!("({} {op} {})", left.text(), right.text()),
        }
    }

    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        let rules = puzzle.rules();
        let cards: Vec<String> = puzzle.cards().iter().map(Frac::to_string).collect();
        let may_sign = rules.ops.contains(Op::Negate)
            || rules.sign == Sign::Any && self.has_spelling(false, rules);
        let signed = |mut rules: Rules| {
            rules.ops = rules.ops.with(Op::Negate, may_sign);
            rules
        };
        are_dealt(&self.numbers(), &cards, 0, rules)
            && self.value(signed(rules)).as_ref() == Some(puzzle.target())
    }

    fn numbers(&self) -> Vec<String> {
        match self {
            Self::Number(digits) => vec![digits.clone()],
            Self::Unary(_, part) => part.numbers(),
            Self::Binary(_, left, right) => [left.numbers(), right.numbers()].concat(),
        }
    }

    /// Whether the tree, or its opposite, can be written without a minus sign before a part.
    fn has_spelling(&self, opposite: bool, rules: Rules) -> bool {
        match self {
            Self::Number(_) => !opposite,
            Self::Unary(Op::Negate, part) => part.has_spelling(!opposite, rules),
            Self::Unary(_, part) => !opposite && part.has_spelling(false, rules),
            Self::Binary(op, left, right) => {
                [(false, false), (false, true), (true, false), (true, true)].into_iter().any(
                    |(a, b)| {
                        let is_written =
                            match (op, a != opposite, (b != opposite) != (*op == Op::Sub)) {
                                (Op::Pow, ..) => !a && !b && !opposite,
                                (Op::Mul | Op::Div, ..) => (a != b) == opposite,
                                (_, false, false) => rules.ops.contains(Op::Add),
                                (_, false, true) => rules.ops.contains(Op::Sub),
                                (_, true, false) => rules.ops.contains(Op::Sub) && !rules.in_order,
                                (_, true, true) => false,
                            };
                        is_written && left.has_spelling(a, rules) && right.has_spelling(b, rules)
                    },
                )
            }
        }
    }

    /// The value, if every step is legal.
    pub fn value(&self, rules: Rules) -> Option<Frac> {
        let (op, value) = match self {
            Self::Number(digits) => return digits.parse().ok(),
            Self::Unary(op, part) => (
                *op,
                match (op, part.value(rules)?) {
                    (Op::Factorial, n) => product(1..=n.to_i64().filter(|n| (0..30).contains(n))?),
                    (Op::Root, a) => power(&a, &Frac::new(1, 2)?)?,
                    (_, a) => &Frac::ZERO - &a,
                },
            ),
            Self::Binary(op, left, right) => (
                *op,
                match (op, left.value(rules)?, right.value(rules)?) {
                    (Op::Add, a, b) => &a + &b,
                    (Op::Sub, a, b) => &a - &b,
                    (Op::Mul, a, b) => &a * &b,
                    (Op::Div, a, b) => a.checked_div(&b)?,
                    (_, a, b) => power(&a, &b)?,
                },
            ),
        };
        let has_limit = rules.ops.contains(Op::Pow) || rules.ops.contains(Op::Factorial);
        let is_long =
            value.abs().to_string().split('/').any(|half| half.len() > rules.max_digits.into());
        let is_legal = rules.ops.contains(op)
            && (rules.fractions || value.is_integer())
            && (rules.sign == Sign::Any
                || value > Frac::ZERO
                || rules.sign == Sign::NotNegative && value.is_zero())
            && !(has_limit && is_long);
        is_legal.then_some(value)
    }
}

fn product(factors: impl Iterator<Item = impl Into<Frac>>) -> Frac {
    factors.fold(Frac::ONE, |product, factor| &product * &factor.into())
}

/// Finds the root by guessing, and checking the guess exactly.
fn power(base: &Frac, exponent: &Frac) -> Option<Frac> {
    let (times, degree) = exponent.to_pair()?;
    if base.is_negative() && degree > 1 || base.is_zero() && times <= 0 {
        return None;
    }
    if base.is_zero() || base.abs().is_one() {
        return Some(if times % 2 == 0 { base.abs() } else { base.clone() });
    }
    let repeat =
        |number: &Frac, times: i64| (times < 200).then(|| product((0..times).map(|_| number)));
    let guess = |whole: i64| (whole as f64).powf(1.0 / degree as f64).round() as i64;
    let root = match (degree, base.to_pair()?) {
        (1, _) => base.clone(),
        (_, (above, below)) => Frac::new(guess(above), guess(below))?,
    };
    let power =
        repeat(&root, times.abs()).filter(|_| repeat(&root, degree).as_ref() == Some(base))?;
    if times < 0 { Frac::ONE.checked_div(&power) } else { Some(power) }
}

/// Tries every way to give each number a card from the place `from` on, or its digits a card each.
fn are_dealt(numbers: &[String], cards: &[String], from: usize, rules: Rules) -> bool {
    let [first, later @ ..] = numbers else { return rules.any_subset || cards.is_empty() };
    let as_card = (from..cards.len()).filter(|&place| cards[place] == *first).any(|place| {
        let left = [&cards[..place], &cards[place + 1..]].concat();
        are_dealt(later, &left, if rules.in_order { place } else { 0 }, rules)
    });
    let digits: Vec<String> =
        first.chars().map(String::from).chain(later.iter().cloned()).collect();
    as_card
        || rules.ops.contains(Op::Join) && first.len() > 1 && are_dealt(&digits, cards, from, rules)
}
