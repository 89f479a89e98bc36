//! Counts that were published, or that separate exact programs have computed.

use make24_solver::{Cards, Puzzle, Rules, Solver};

use crate::with;

/// How many hands of four of `values` make `target`, and how many there are.
fn solvable(values: std::ops::RangeInclusive<i64>, target: i64, flags: &str) -> (usize, usize) {
    let (mut solver, rules) = (Solver::new(), with(flags));
    let mut hands = vec![Vec::new()];
    for _ in 0..4 {
        let longer = |hand: Vec<i64>| values.clone().map(move |card| [&hand[..], &[card]].concat());
        hands = hands.into_iter().flat_map(longer).collect();
    }
    hands.retain(|hand| rules.in_order || hand.is_sorted());
    let puzzles = hands.iter().map(|it| Puzzle::new(it.clone(), target).unwrap().with_rules(rules));
    (puzzles.filter(|puzzle| solver.is_solvable(puzzle).unwrap()).count(), hands.len())
}

#[test]
fn hands_that_make_24() {
    let found = ["^", "!", "r", "^!", "^!r"].map(|flags| solvable(1..=13, 24, flags));
    assert_eq!(found, [1_416, 1_769, 1_673, 1_771, 1_807].map(|count| (count, 1_820)));
}

#[test]
fn tickets_that_make_10() {
    assert_eq!(solvable(0..=9, 10, "j"), (622, 715));
    assert_eq!(solvable(0..=9, 10, "o"), (5_878, 10_000));
    assert_eq!(solvable(1..=9, 10, "o"), (4_452, 6_561));
    assert_eq!(solvable(0..=9, 10, "on"), (6_891, 10_000));
    assert_eq!(solvable(0..=9, 10, "^!rnjo"), (9_934, 10_000));
}

fn reached(cards: impl IntoIterator<Item = i64>, rules: Rules, last: i64) -> Vec<i64> {
    Solver::new().reachable_in(&Cards::new(cards).unwrap(), rules, 1..=last).unwrap()
}

fn least_missing(reached: Vec<i64>) -> i64 {
    (1..).find(|number| reached.binary_search(number).is_err()).unwrap()
}

#[test]
fn project_euler_259() {
    let reached = reached(1..=9, with("jo"), i64::MAX);
    assert_eq!((reached.len(), reached.iter().sum::<i64>()), (72_585, 20_101_196_798));
}

/// `cargo xtask conformance` has the later terms of these sequences.
#[test]
fn least_numbers_that_cannot_be_made() {
    let subsets = |mut rules: Rules, n| {
        rules.any_subset = true;
        least_missing(reached(1..=n, rules, 1_500))
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(|n| subsets(with("^"), n)), [2, 4, 11, 34, 178, 926]);
    let four_operators = [1, 2, 3, 4, 5, 6, 7].map(|n| subsets(Rules::CLASSIC, n));
    assert_eq!(four_operators, [2, 4, 10, 29, 76, 284, 1_413]);
    let copies = |n| least_missing(reached(vec![n; n as usize], with("^j"), 300));
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(copies), [2, 2, 5, 11, 18, 50, 131, 226]);
}

#[test]
fn four_fours() {
    let fours = Cards::new([4; 4]).unwrap();
    let reached = Solver::new().reachable_in(&fours, with("^!rj"), 0..=100).unwrap();
    let missing: Vec<_> = (0..=100).filter(|it| !reached.contains(it)).collect();
    assert_eq!((missing.len(), missing[0]), (21, 39));
    assert!(missing.iter().all(|it| it % 2 == 1));
}
