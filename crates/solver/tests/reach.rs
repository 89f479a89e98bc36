//! Holds large hands, ranges and nearest values to a brute force over sets of values.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use make24_solver::{
    Budget, Cards, Expr, Frac, GaveUp, Op, Operands, Ops, Puzzle, Rules, Sign, Solver,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A numerator and a positive denominator, in lowest terms.
type Ratio = (i128, i128);

fn reduced(above: i128, below: i128) -> Ratio {
    let (mut a, mut b) = (above.abs(), below.abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    (above * below.signum() / a, below.abs() / a)
}

fn frac((above, below): Ratio) -> Frac {
    Frac::from(above).checked_div(&below.into()).unwrap()
}

fn step(rules: Rules, op: Op, (a, b): Ratio, (c, d): Ratio) -> Option<Ratio> {
    let value = match op {
        Op::Add => reduced(a * d + c * b, b * d),
        Op::Sub => reduced(a * d - c * b, b * d),
        Op::Mul => reduced(a * c, b * d),
        _ => (c != 0).then(|| reduced(a * d, b * c))?,
    };
    let least = [i128::MIN, 0, 1][rules.sign as usize];
    (rules.ops.contains(op) && value.0 >= least && (rules.fractions || value.1 == 1))
        .then_some(value)
}

/// The values of multisets, from the definition. It shares no code with the solver.
struct Oracle {
    rules: Rules,
    known: HashMap<Vec<Ratio>, Rc<HashSet<Ratio>>>,
    /// The steps that it may still take.
    fuel: usize,
}

impl Oracle {
    /// Every value, ascending, unless that takes too long.
    fn values(cards: &[Ratio], rules: Rules) -> Option<Vec<Frac>> {
        let mut oracle = Self { rules, known: HashMap::new(), fuel: 400_000 };
        let mut cards = cards.to_vec();
        cards.sort_unstable();
        let mut values = HashSet::clone(&*oracle.of(cards)?);
        if rules.any_subset {
            values.extend(oracle.known.values().flat_map(|it| it.iter()));
        }
        let mut values: Vec<_> = values.into_iter().map(frac).collect();
        values.sort_unstable();
        Some(values)
    }

    fn of(&mut self, cards: Vec<Ratio>) -> Option<Rc<HashSet<Ratio>>> {
        if let Some(values) = self.known.get(&cards) {
            return Some(values.clone());
        }
        let mut splits = BTreeSet::from([(Vec::new(), Vec::new())]);
        for &card in &cards {
            let plus = |side: &[Ratio]| [side, &[card]].concat();
            let both = |(a, b): (Vec<_>, Vec<_>)| [(plus(&a), b.clone()), (a, plus(&b))];
            splits = splits.into_iter().flat_map(both).collect();
        }
        let mut values: HashSet<_> = cards.iter().copied().filter(|_| cards.len() == 1).collect();
        for (left, right) in splits.into_iter().filter(|(a, b)| !a.is_empty() && !b.is_empty()) {
            let (left, right) = (self.of(left)?, self.of(right)?);
            for op in self.rules.ops.iter() {
                self.fuel = self.fuel.checked_sub(10 + left.len() * right.len())?;
                for &a in left.iter() {
                    values.extend(right.iter().filter_map(|&b| step(self.rules, op, a, b)));
                }
            }
        }
        Some(self.known.entry(cards).or_insert(values.into()).clone())
    }
}

/// The value of a solution, after checking its cards and each step.
fn replay(expr: &Expr, puzzle: &Puzzle) -> Frac {
    let mut unused = puzzle.cards().to_vec();
    let card = |card: &Frac| {
        unused.remove(unused.iter().position(|it| it == card).expect("a card of the hand"));
        card.to_pair().map(|(above, below)| (above.into(), below.into())).unwrap()
    };
    let join = |op, it: Operands<Ratio>| {
        step(puzzle.rules(), op, it[0], it[1]).unwrap_or_else(|| panic!("{expr} for {puzzle:?}"))
    };
    let value = expr.fold(card, join);
    assert!(unused.is_empty() || puzzle.rules().any_subset, "{expr} leaves cards of {puzzle:?}");
    frac(value)
}

fn random_rules(rng: &mut ChaCha8Rng, ops: Ops) -> Rules {
    let mut rules = Rules::CLASSIC;
    rules.ops = ops;
    rules.fractions = rng.random_bool(0.65);
    rules.sign = *[Sign::Any, Sign::Any, Sign::NotNegative, Sign::Positive].choose(rng).unwrap();
    rules.any_subset = rng.random_bool(0.25);
    rules
}

fn random_cards(rng: &mut ChaCha8Rng, count: usize) -> Vec<Ratio> {
    let kind = rng.random_range(0..8);
    let different = rng.random_range(1..=5);
    let mut card = || match kind {
        0 | 1 => (rng.random_range(1..=4), 1),
        2 => (rng.random_range(1..=13), 1),
        3 => (rng.random_range(0..=3), 1),
        4 => (rng.random_range(-3..=4), 1),
        5 => reduced(rng.random_range(-1..=4), rng.random_range(1..=2)),
        6 => (2 * rng.random_range(1..=6), 1),
        // Nine of these are past the bound of the fast number type.
        _ => (rng.random_range(59..=63), 1),
    };
    let deck: Vec<_> = (0..different).map(|_| card()).collect();
    (0..count).map(|_| *deck.choose(rng).unwrap()).collect()
}

/// Checks every call on one hand, and returns the number of targets that it missed.
fn check(
    solver: &mut Solver,
    rng: &mut ChaCha8Rng,
    cards: &Cards,
    rules: Rules,
    values: &[Frac],
) -> usize {
    let context = format!("{cards:?} {rules:?}");
    assert_eq!(solver.reachable(cards, rules).as_deref(), Ok(values), "{context}");
    for range in [-20..=20, 1..=300, 250..=3_000, i64::MIN..=i64::MAX] {
        let wholes = values.iter().filter_map(Frac::to_i64).filter(|it| range.contains(it));
        let expected = Ok(wholes.collect());
        assert_eq!(solver.reachable_in(cards, rules, range), expected, "{context}");
    }
    let some = (0..5).filter_map(|_| values.choose(rng));
    let made = some.chain(values.first()).chain(values.last());
    let near = made.flat_map(|it| [it.clone(), it + &Frac::ONE, it - &frac((1, 7)), -it]);
    let mut misses = 0;
    for target in near.chain([0.into(), 24.into()]) {
        let puzzle = cards.clone().to_make(&target).unwrap().with_rules(rules);
        let expected = values.binary_search(&target).is_ok().then_some(target.clone());
        misses += usize::from(expected.is_none());
        assert_eq!(solver.is_solvable(&puzzle), Ok(expected.is_some()), "{puzzle:?}");
        let solution = solver.solve(&puzzle).unwrap();
        assert_eq!(solution.map(|it| replay(&it, &puzzle)), expected, "{puzzle:?}");

        let above = values.partition_point(|it| *it < target);
        let around = values.iter().skip(above.saturating_sub(1)).take(2);
        let nearest = around.min_by_key(|it| ((*it - &target).abs(), it.abs(), it.is_negative()));
        let closest = solver.closest(&puzzle).unwrap();
        assert_eq!(closest.as_ref().map(|it| &it.value), nearest, "{puzzle:?}");
        assert!(closest.is_none_or(|it| replay(&it.solution, &puzzle) == it.value), "{puzzle:?}");
    }
    misses
}

/// Set `ROUNDS=100` for a run a hundred times as long.
fn rounds(usual: usize) -> usize {
    usual * std::env::var("ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

fn every_set_of_operators() -> impl Iterator<Item = Ops> + Clone {
    let set = |bits: usize| Ops::BASIC.iter().enumerate().filter(move |it| bits >> it.0 & 1 == 1);
    (1..16).map(move |bits| set(bits).map(|it| it.1).collect())
}

fn against_the_oracle(seed: u64, hands_for_each_set: usize, sizes: &[usize]) {
    let (mut rng, mut solver, mut misses) = (ChaCha8Rng::seed_from_u64(seed), Solver::new(), 0);
    for ops in every_set_of_operators() {
        let mut hands = 0;
        while hands < hands_for_each_set {
            let (count, rules) = (*sizes.choose(&mut rng).unwrap(), random_rules(&mut rng, ops));
            let cards = random_cards(&mut rng, count);
            let Some(values) = Oracle::values(&cards, rules) else { continue };
            let cards = Cards::new(cards.into_iter().map(frac)).unwrap();
            misses += check(&mut solver, &mut rng, &cards, rules, &values);
            hands += 1;
        }
    }
    assert!(misses > 50 * hands_for_each_set, "only {misses} proofs were compared");
}

#[test]
fn large_hands_match_the_oracle() {
    against_the_oracle(1, rounds(4), &[9, 9, 10, 11]);
}

#[test]
fn middling_hands_match_the_oracle() {
    against_the_oracle(2, rounds(3), &[4, 5, 6, 7, 8, 8]);
}

#[test]
fn four_cards_miss_only_what_the_oracle_misses() {
    let (mut rng, mut solver) = (ChaCha8Rng::seed_from_u64(3), Solver::new());
    for round in 0..rounds(60) {
        let (top, below) = ([4, 99, 65_536][round % 3], [1, 2][round % 2]);
        let cards =
            [0; 4].map(|_| reduced(rng.random_range(-top / 4..=top), rng.random_range(1..=below)));
        for value in Oracle::values(&cards, Rules::CLASSIC).unwrap() {
            let puzzle = Puzzle::new(cards.map(frac), value).unwrap();
            assert_eq!(solver.is_solvable(&puzzle), Ok(true), "{puzzle:?}");
        }
    }
}

#[test]
fn easy_requests_take_little_work() {
    let up_to = |last: i64| Vec::from_iter(1..=last);
    let evens: Vec<_> = (1..=20).map(|it| 2 * it).collect();
    let cases = [
        (up_to(20), "+", "24", false),
        (up_to(20), "+", "210", true),
        (up_to(16), "+-", "25", false),
        (up_to(20), "+-", "24", true),
        (up_to(20), "-", "-24", true),
        (up_to(14), "+*", "24", false),
        (up_to(20), "+*", "1000003", true),
        (Vec::from_iter(11..=30), "+*", "450", false),
        (Vec::from_iter(0..=19), "+*", "24", true),
        (Vec::from_iter(0..=19), "+/", "0", true),
        (up_to(20), "*", "24", false),
        (up_to(20), "*/", "24", false),
        (up_to(20), "/", "24", false),
        (up_to(20), "+/", "24", true),
        (up_to(20), "-*", "24", true),
        (up_to(20), "+-*", "1/2", false),
        (up_to(20), "+*/", "-24", false),
        (evens, "+-*", "25", false),
        (up_to(20), "+-*/", "1000000000000000000000000000000", false),
    ];
    for (cards, ops, target, is_solvable) in cases {
        let mut rules = Rules::CLASSIC;
        rules.ops = ops.parse().unwrap();
        let puzzle = Puzzle::new(cards, target.parse::<Frac>().unwrap()).unwrap().with_rules(rules);
        let solution =
            Solver::new().with_budget(Budget::default().max_work(20_000_000)).solve(&puzzle);
        let value = solution.map(|found| found.map(|it| replay(&it, &puzzle)));
        assert_eq!(value, Ok(is_solvable.then(|| puzzle.target().clone())), "{puzzle:?}");
    }
}

#[test]
fn ranges_of_whole_steps_match_the_oracle() {
    let (mut rng, mut solver) = (ChaCha8Rng::seed_from_u64(4), Solver::new());
    let deck = [0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 25, 50, 75, 100, 1_024, 2_047];
    for ops in every_set_of_operators().chain([Ops::BASIC; 15]).cycle().take(rounds(90)) {
        let mut rules = random_rules(&mut rng, ops);
        (rules.fractions, rules.sign) = (false, rules.sign.max(Sign::NotNegative));
        let cards: Vec<_> =
            (0..rng.random_range(1..=5)).map(|_| (*deck.choose(&mut rng).unwrap(), 1)).collect();
        let values = Oracle::values(&cards, rules).unwrap();
        let cards = Cards::new(cards.into_iter().map(frac)).unwrap();
        for range in [0..=1_022, 100..=999, 63..=1_023, 2_000..=2_100, 1..=70_000] {
            let wholes = values.iter().filter_map(Frac::to_i64).filter(|it| range.contains(it));
            let expected = Ok(wholes.collect());
            assert_eq!(solver.reachable_in(&cards, rules, range), expected, "{cards:?} {rules:?}");
        }
    }
}

#[test]
fn a_range_is_reached_through_values_past_32_bits() {
    // (65,294 * 70,001 - 5) / 30,011 is whole.
    for cards in [&[5, 30_011, 65_294, 70_001][..], &[2, 3, 30_011, 65_294, 70_001]] {
        let cards: Vec<_> = cards.iter().map(|&card| (card, 1)).collect();
        for rules in [Rules::WHOLE, Rules::COUNTDOWN] {
            let values = Oracle::values(&cards, rules).unwrap();
            let wholes = values.iter().filter_map(Frac::to_i64).filter(|it| *it <= 300_000);
            let cards = Cards::new(cards.iter().copied().map(frac)).unwrap();
            let reached = Solver::new().reachable_in(&cards, rules, 0..=300_000);
            assert_eq!(reached, Ok(wholes.collect()), "{cards:?} {rules:?}");
        }
    }
}

#[test]
fn clones_take_turns_and_give_up_like_a_lone_solver() {
    let hands: Vec<_> =
        (6..30).map(|last| Cards::new([1, 1, 2, 3, last % 7, last]).unwrap()).collect();
    let count =
        |solver: &mut Solver, hand| solver.reachable(hand, Rules::CLASSIC).map(|it| it.len());
    let budget = Budget::default().max_memory(1_200_000);
    let alone = |hand| count(&mut Solver::new().with_budget(budget.clone()), hand);
    let expected: Vec<_> = hands.iter().map(alone).collect();
    assert!(
        expected.contains(&Err(GaveUp::Memory)) && expected.iter().any(Result::is_ok),
        "{expected:?}"
    );

    let pauses = Arc::new(AtomicUsize::new(0));
    let counter = pauses.clone();
    let hook = move |is_paused: bool| {
        counter.fetch_add(if is_paused { 1 } else { usize::MAX }, SeqCst);
    };
    let solver = Solver::new().with_budget(budget.on_pause(hook));
    std::thread::scope(|scope| {
        for mut solver in vec![solver; 6] {
            let (hands, expected) = (&hands, &expected);
            scope.spawn(move || {
                assert!(hands.iter().map(|it| count(&mut solver, it)).eq(expected.clone()))
            });
        }
    });
    assert_eq!(pauses.load(SeqCst), 0, "every pause ends");
}

#[cfg(feature = "parallel")]
#[test]
fn threads_change_no_value_and_no_solution() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let answers = |mut solver: Solver| {
        let [seven, eight] = [7, 8].map(|last| Cards::new(1..=last).unwrap());
        let nine = |target: &str| Puzzle::new(1..=9, target.parse::<Frac>().unwrap()).unwrap();
        let solutions =
            ["38101", "190517/5", "-31337/7"].map(|it| solver.solve(&nine(it)).unwrap());
        let in_ranges = [
            (&eight[..], Rules::CLASSIC, 7_000..=20_000),
            (nine("0").cards(), Rules::COUNTDOWN, 1..=9_999),
        ]
        .map(|(cards, rules, range)| {
            solver.reachable_in(&Cards::new(cards).unwrap(), rules, range).unwrap()
        });
        let values = solver.reachable(&seven, Rules::CLASSIC).unwrap();
        (solutions, in_ranges, values, solver.closest(&eight.to_make(7_187).unwrap()).unwrap())
    };
    assert!(pool.install(|| answers(Solver::new().with_threads())) == answers(Solver::new()));
}
