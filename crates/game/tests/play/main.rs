//! The player's side: ratings, hints, moves, traces and games.

mod game;
mod hints;
mod moves;
mod rating;
mod saved;
mod traces;

use make24_game::{Frac, Op, Puzzle, Rules};
use make24_solver::Sign;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Reads a puzzle such as `1 1 1 1 = 24 (factorials)`.
fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn countdown(text: &str) -> Puzzle {
    puzzle(text).with_rules(Rules::COUNTDOWN)
}

/// Puzzles under random rules: every other one under wider rules, with up to three cards or now and
/// then four, and the rest with up to seven.
fn random_puzzles(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    let deck = "0 1 1 2 2 3 3 4 4 5 6 7 8 9 12 -2 1/2".split(' ').map(|it| it.parse().unwrap());
    let deck: Vec<Frac> = deck.collect();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(move |round| {
        let mut rules = Rules::CLASSIC;
        for _ in 0..2 {
            let op = *[Op::Add, Op::Sub, Op::Mul, Op::Div].choose(&mut random).unwrap();
            rules.ops = rules.ops.with(op, random.random_bool(0.75));
        }
        rules.fractions = random.random();
        let signs = [Sign::Any, Sign::Any, Sign::NotNegative, Sign::Positive];
        rules.sign = *signs.choose(&mut random).unwrap();
        rules.any_subset = random.random_bool(0.3);
        let mut size = random.random_range(1..=7);
        if round % 2 == 1 {
            for op in [Op::Pow, Op::Factorial, Op::Root, Op::Negate, Op::Join] {
                rules.ops = rules.ops.with(op, random.random_bool(0.4));
            }
            rules.in_order = random.random_bool(0.4);
            if rules.digit_limit().is_some() {
                rules.max_digits = *[2, 4, 6].choose(&mut random).unwrap();
            }
            size = [1, 2, 2, 3, 3, 3, 4][size - 1];
        }
        let cards: Vec<_> = (0..size).map(|_| deck.choose(&mut random).unwrap()).collect();
        Puzzle::new(cards, random.random_range(-4..=24)).unwrap().with_rules(rules)
    })
}
