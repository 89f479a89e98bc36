//! Holds every engine to the oracle, and the engines to each other on hands too large for it.

mod oracle;
mod spelling;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::rc::Rc;

use frac_core::search::Residue;
use make24_solver::{Distinct, Engine, Expr, Frac, Op, Ops, Puzzle, Rules, Sign, Solver};
use oracle::Tree;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn pick<T: Clone>(rng: &mut ChaCha8Rng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())].clone()
}

fn random_rules(rng: &mut ChaCha8Rng) -> Rules {
    let some: Ops = Ops::BASIC.iter().filter(|_| rng.random_bool(0.6)).collect();
    let mut rules = Rules::CLASSIC;
    rules.ops = pick(rng, &[Ops::BASIC, Ops::BASIC, some]);
    rules.fractions = rng.random_bool(0.7);
    rules.sign = pick(rng, &[Sign::Any, Sign::Any, Sign::NotNegative, Sign::Positive]);
    rules.any_subset = rng.random_bool(0.25);
    rules
}

fn random_cards(rng: &mut ChaCha8Rng, count: usize) -> Vec<Frac> {
    let kind = rng.random_range(0..9);
    let huge: Frac = "1000000000000000000000000000000".parse().unwrap();
    // Four cards near this size straddle the bound of the fast number type.
    let edge = 2_f64.powf(53.0 / (count as f64 + rng.random_range(0.0..1.0))) as i64;
    let mut card = || {
        let small = Frac::from(rng.random_range(0..4));
        match if rng.random_bool(0.2) { 0 } else { kind } {
            0 | 1 => rng.random_range(1..=13).into(),
            2 => small,
            3 => rng.random_range(-4..=4).into(),
            4 => Frac::new(rng.random_range(-2..=4), rng.random_range(1..=3)).unwrap(),
            5 => Frac::from(edge) - small,
            6 => pick(rng, &[Frac::from(1_i64 << 32), Frac::from(i64::MAX), huge.clone()]) + small,
            // These collide modulo the prime of the residue search.
            _ => &Frac::from(Residue::MODULUS) * &rng.random_range(0..3).into() + small + Frac::ONE,
        }
    };
    (0..count).map(|_| card()).collect()
}

/// The oracle's tree for a solution, which proves that it is legal and uses the right cards.
fn replay(expr: &Expr, puzzle: &Puzzle) -> Rc<Tree> {
    let mut unused = puzzle.cards().to_vec();
    let card = |card: &Frac| {
        unused.remove(unused.iter().position(|it| it == card).expect("a card of the hand"));
        oracle::card(card.to_big().into_owned())
    };
    let step = |op: Op, it: make24_solver::Operands<Rc<Tree>>| {
        oracle::step(puzzle.rules(), op.symbol().parse().unwrap(), &it[0], &it[1])
            .expect("a legal step")
    };
    let tree = expr.fold(card, step);
    assert!(unused.is_empty() || puzzle.rules().any_subset, "{expr} leaves cards of {puzzle:?}");
    tree
}

/// How simple a solution is at a level. At the two coarser ones its spelling counts too, and what
/// comes after that is compared only where the order of a chain's members cannot change it.
fn simplicity(tree: &Rc<Tree>, puzzle: &Puzzle, level: usize) -> impl Ord + Clone + Debug + use<> {
    let (cards, fractional, negative, kinds, brackets, largest) = oracle::cost(tree);
    let is_nested = level >= 2 && spelling::is_nested(tree);
    let rest = match level {
        0 | 1 => Some((false, kinds, brackets, Some(largest))),
        _ => {
            spelling::is_plain(puzzle).then(|| (!spelling::is_written(tree), kinds, brackets, None))
        }
    };
    (cards, fractional, negative, is_nested, rest)
}

fn check_solutions(
    solver: &mut Solver,
    puzzle: &Puzzle,
    hits: &[Rc<Tree>],
    levels: usize,
) -> String {
    let context = format!("{puzzle:?} {solver:?}");
    assert_eq!(solver.is_solvable(puzzle), Ok(!hits.is_empty()), "{context}");
    let one = solver.solve(puzzle).unwrap().map(|expr| replay(&expr, puzzle));
    assert_eq!(one.as_ref().map(|it| &it.value), hits.first().map(|it| &it.value), "{context}");
    let (cost, costs) = (one.as_deref().map(oracle::cost), hits.iter().map(|it| oracle::cost(it)));
    if puzzle.cards().len() <= 4 {
        let simplicity = |tree| simplicity(tree, puzzle, 3);
        assert_eq!(one.as_ref().map(simplicity), hits.iter().map(simplicity).min(), "{context}");
    } else if costs.clone().any(|it| !it.1 && !it.2) {
        assert!(cost.is_some_and(|it| !it.1 && !it.2), "a whole solution exists: {context}");
    }
    assert!(!spelling::is_plain(puzzle) || one.iter().all(spelling::is_written), "{context}");
    let mut printed = String::new();
    for (level, &distinct) in Distinct::ALL.iter().enumerate().take(levels) {
        let all = solver.solve_all(puzzle, distinct).unwrap();
        let trees: Vec<_> = all.iter().map(|expr| replay(expr, puzzle)).collect();
        let simplicity = |tree: &Rc<Tree>| simplicity(tree, puzzle, level);
        let found = oracle::classes(&trees, level, simplicity);
        assert!(found == oracle::classes(hits, level, simplicity), "{distinct} {context} {all:?}");
        let is_free = level < 2 || !spelling::is_plain(puzzle);
        assert!(is_free || trees.iter().all(spelling::is_written), "{distinct} {context} {all:?}");
        assert_eq!((all.len(), all.count()), (found.len(), found.len()), "{distinct} {context}");
        assert!(trees.is_sorted_by_key(simplicity), "{distinct} {context}");
        assert_eq!(all.needs_fractions(), !hits.is_empty() && costs.clone().all(|it| it.1));
        printed += &format!("{all:?}");
    }
    let mut visited = Vec::new();
    let visit =
        |nodes: &[_]| visited.push(replay(&Expr::from_nodes(nodes.into()).unwrap(), puzzle));
    solver.for_each_tree(puzzle, visit).unwrap();
    let mut visited: Vec<_> = visited.iter().map(|it| oracle::key(it, 1)).collect();
    visited.sort();
    assert!(visited.iter().eq(oracle::classes(hits, 1, |_| ()).keys()), "{context}");
    printed
}

fn check_reach(solver: &mut Solver, puzzle: &Puzzle, trees: &[Rc<Tree>]) {
    let values: BTreeSet<_> = trees.iter().map(|it| &it.value).collect();
    let values: Vec<Frac> = values.into_iter().map(|it| it.clone().into()).collect();
    assert_eq!(
        solver
            .reachable(&make24_solver::Cards::new(puzzle.cards()).unwrap(), puzzle.rules())
            .unwrap(),
        values,
        "{puzzle:?}"
    );
    for range in [-1..=1, -30..=30, 0..=99, i64::MIN..=i64::MAX] {
        let wholes = values.iter().filter_map(Frac::to_i64).filter(|it| range.contains(it));
        let expected: Vec<_> = wholes.collect();
        assert_eq!(
            solver
                .reachable_in(
                    &make24_solver::Cards::new(puzzle.cards()).unwrap(),
                    puzzle.rules(),
                    range
                )
                .unwrap(),
            expected,
            "{puzzle:?}"
        );
    }
    let order = |it: &&Frac| ((*it - puzzle.target()).abs(), it.abs(), it.is_negative());
    let closest = solver.closest(puzzle).unwrap();
    assert_eq!(closest.as_ref().map(|it| &it.value), values.iter().min_by_key(order), "{puzzle:?}");
    if let Some(closest) = closest {
        assert_eq!(Frac::from(replay(&closest.solution, puzzle).value.clone()), closest.value);
    }
}

fn against_the_oracle(seed: u64, rounds: usize, sizes: &[usize], engines: &[Engine]) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut solvers: Vec<_> = engines.iter().map(|&it| Solver::new().with_engine(it)).collect();
    for _ in 0..rounds {
        let (count, rules) = (pick(&mut rng, sizes), random_rules(&mut rng));
        let cards = random_cards(&mut rng, count);
        let big: Vec<_> = cards.iter().map(|it| it.to_big().into_owned()).collect();
        let trees = oracle::trees(&big, rules);
        let mut targets = vec![Frac::ZERO, rng.random_range(-3..=24).into()];
        targets
            .extend((0..3.min(trees.len())).map(|_| pick(&mut rng, &trees).value.clone().into()));
        for puzzle in targets.iter().filter_map(|target| Puzzle::new(&cards, target).ok()) {
            let puzzle = puzzle.with_rules(rules);
            let target = puzzle.target().to_big();
            let hits: Vec<_> = trees.iter().filter(|it| it.value == *target).cloned().collect();
            if hits.len() > 3_000 && count > 4 {
                continue;
            }
            // From five cards on, the definition leaves open which of two equal parts cancels.
            let levels = if count > 4 { 3 } else { 4 };
            let check = |solver| check_solutions(solver, &puzzle, &hits, levels);
            let printed: BTreeSet<_> = solvers.iter_mut().map(check).collect();
            assert_eq!(printed.len(), 1, "the engines print different solutions for {puzzle:?}");
        }
        let puzzle = Puzzle::new(&cards, &targets[1]).unwrap().with_rules(rules);
        check_reach(&mut solvers[0], &puzzle, &trees);
    }
}

/// Set `ROUNDS=100` for a run a hundred times as long.
fn rounds(usual: usize) -> usize {
    usual * std::env::var("ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

#[test]
fn all_engines_match_the_oracle() {
    against_the_oracle(1, rounds(120), &[1, 2, 3, 3, 4, 4], Engine::ALL);
}

#[test]
fn five_cards_match_the_oracle() {
    against_the_oracle(2, rounds(3), &[5], &[Engine::Dp, Engine::Rpn]);
}

#[test]
fn dp_lists_what_rpn_lists_where_long_chains_abound() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let (mut dp, mut rpn) = (Solver::new(), Solver::new().with_engine(Engine::Rpn));
    let mut listed = 0;
    for round in 0..rounds(24) {
        let cards = (0..5 + round % 12 / 11).map(|_| pick(&mut rng, &[0, 1, 1, 2, 2, 3, 4, 6]));
        let puzzle = Puzzle::new(cards, [1, 6, 12][round % 3]).unwrap();
        let level = [Distinct::Essential, Distinct::Algebraic][round / 2 % 2];
        let all = dp.solve_all(&puzzle, level).unwrap();
        assert_eq!(Ok(&all), rpn.solve_all(&puzzle, level).as_ref(), "{level} {puzzle:?}");
        listed += all.len();
    }
    assert!(listed > 1_000, "only {listed} solutions were compared");
}

/// From seven cards on, `dp` keeps only the trees that the solutions of one puzzle can use.
#[test]
fn dp_lists_what_rpn_lists_on_seven_cards_with_padding() {
    let (mut dp, mut rpn) = (Solver::new(), Solver::new().with_engine(Engine::Rpn));
    for (cards, targets) in [([1, 1, 1, 1, 1, 2, 6], [24, 7]), ([1, 1, 2, 2, 2, 2, 2], [12, 5])] {
        for puzzle in targets.map(|target| Puzzle::new(cards, target).unwrap()) {
            let all = dp.solve_all(&puzzle, Distinct::Essential).unwrap();
            assert_eq!(Ok(&all), rpn.solve_all(&puzzle, Distinct::Essential).as_ref());
            assert!(all.len() > 20, "only {} solutions of {puzzle:?} were compared", all.len());
        }
    }
}

/// `* 1` is simpler than `/ 1` in most chains, but not after a fraction or another divisor.
#[test]
fn dp_lists_what_rpn_lists_where_a_divisor_of_one_is_simplest() {
    let (mut dp, mut rpn) = (Solver::new(), Solver::new().with_engine(Engine::Rpn));
    for (cards, target) in [([1, 2, 3, 4, 5], 2), ([1, 7, 7, 7, 12], 6)] {
        let puzzle = Puzzle::new(cards, target).unwrap();
        let all = dp.solve_all(&puzzle, Distinct::Essential).unwrap();
        assert_eq!(Ok(&all), rpn.solve_all(&puzzle, Distinct::Essential).as_ref(), "{puzzle:?}");
    }
}

#[test]
fn dp_lists_what_rpn_lists_on_every_pattern_of_four_cards() {
    let (mut dp, mut rpn) = (Solver::new(), Solver::new().with_engine(Engine::Rpn));
    // The last card is 1 modulo 2^16.
    let deck = [0, 1, 2, 4, 65_537];
    let hands = (0..625).map(|code| [1, 5, 25, 125].map(|unit| deck[code / unit % 5]));
    let mut listed = 0;
    for (cards, round) in hands.filter(|cards| cards.is_sorted()).zip(0..) {
        for target in [0, 1, 2, 8] {
            let rules = [Rules::CLASSIC, Rules::WHOLE, Rules::COUNTDOWN][(round + target) % 3];
            let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules);
            assert_eq!(dp.solve(&puzzle), rpn.solve(&puzzle), "{puzzle:?}");
            for &level in &Distinct::ALL[1..] {
                let all = dp.solve_all(&puzzle, level).unwrap();
                assert_eq!(Ok(&all), rpn.solve_all(&puzzle, level).as_ref(), "{puzzle:?}");
                listed += all.len();
            }
        }
    }
    assert!(listed > 5_000, "only {listed} solutions were compared");
}

#[test]
fn dp_lists_what_rpn_lists_on_five_and_six_cards() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let (mut dp, mut rpn) = (Solver::new(), Solver::new().with_engine(Engine::Rpn));
    let mut listed = 0;
    for round in 0..rounds(40) {
        let cards = match round % 20 {
            0 => (0..6).map(|_| rng.random_range(1..=9).into()).collect(),
            _ => random_cards(&mut rng, 5),
        };
        let puzzle = Puzzle::new(cards, rng.random_range(-2..30)).unwrap();
        let puzzle = puzzle.with_rules(random_rules(&mut rng));
        let level =
            pick(&mut rng, &[Distinct::Essential, Distinct::Essential, Distinct::Algebraic]);
        let all = dp.solve_all(&puzzle, level).unwrap();
        assert_eq!(Ok(&all), rpn.solve_all(&puzzle, level).as_ref(), "{puzzle:?}");
        listed += all.len();
    }
    assert!(listed > 300, "only {listed} solutions were compared");
}

#[test]
fn the_backward_search_agrees_with_the_forward_pass_on_six_cards() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let (mut solver, mut misses) = (Solver::new(), 0);
    for _ in 0..rounds(8) {
        let (cards, rules) = (random_cards(&mut rng, 6), random_rules(&mut rng));
        let puzzle = |target: &Frac| Puzzle::new(&cards, target).map(|it| it.with_rules(rules));
        let values = solver.reachable(&make24_solver::Cards::new(&cards).unwrap(), rules).unwrap();
        for _ in 0..values.len().min(40) {
            let value = pick(&mut rng, &values);
            for target in [&value + &Frac::ONE, -&value, value] {
                let Ok(puzzle) = puzzle(&target) else { continue };
                let made = solver.solve(&puzzle).unwrap().map(|it| replay(&it, &puzzle));
                let expected = values.binary_search(&target).is_ok().then_some(target);
                misses += usize::from(expected.is_none());
                assert_eq!(made.map(|it| Frac::from(it.value.clone())), expected, "{puzzle:?}");
            }
        }
    }
    assert!(misses > 50, "only {misses} proofs were compared");
}

#[test]
fn a_divisor_that_is_zero_only_as_a_residue_loses_nothing() {
    let p = i128::from(Residue::MODULUS);
    let over_p = |n: i128| Frac::from(n).checked_div(&p.into()).unwrap();
    let puzzles = [
        // (2p + 5 - 5) / (p + 3 - 3) has two false zeros, and 1 / (7 / (p + 2 - 1 - 1)) has one.
        Puzzle::new([2 * p + 5, 5, p + 3, 3], 2),
        Puzzle::new([2 * p + 5, 5, p + 3, 3, 1_000_003], 2_000_006),
        Puzzle::new([p + 2, 1, 1, 7, 7_000], 1_000 * p),
        Puzzle::new([p + 2, 2, 5], over_p(5)),
    ];
    for puzzle in puzzles.map(Result::unwrap) {
        let all =
            |engine| Solver::new().with_engine(engine).solve_all(&puzzle, Distinct::Algebraic);
        assert_eq!(all(Engine::Dp), all(Engine::Rpn), "{puzzle:?}");
        assert_eq!(Solver::new().is_solvable(&puzzle), Ok(true), "{puzzle:?}");
    }
}

#[test]
fn a_large_value_beside_a_zero_loses_nothing() {
    // The cards fit the fast number type, but not together with a value that they make.
    let (a, b) = (4_000_002, 4_000_001);
    let mut hands: Vec<Vec<i64>> =
        vec![vec![1, 2, 2, 2, a, a], vec![0, 2, 3, a, b], vec![3, 3, 7, a, b]];
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    hands.extend((0..rounds(4)).map(|_| {
        let large = rng.random_range(500_000..a);
        [0..8, 1..8, 1..8, large..large + 3, large..large + 3].map(|it| rng.random_range(it)).into()
    }));
    let (mut dp, mut rpn) = (Solver::new(), Solver::new().with_engine(Engine::Rpn));
    for cards in hands {
        for (ops, any_subset) in [("+-*/", false), ("+-*/", true), ("-*/", false), ("*/", false)] {
            let mut rules = Rules::CLASSIC;
            (rules.ops, rules.any_subset) = (ops.parse().unwrap(), any_subset);
            let puzzle = Puzzle::new(cards.iter().copied(), 0).unwrap().with_rules(rules);
            let levels = if cards.len() > 5 { &Distinct::ALL[3..] } else { Distinct::ALL };
            for &level in levels {
                assert!(
                    dp.solve_all(&puzzle, level) == rpn.solve_all(&puzzle, level),
                    "{level} {puzzle}"
                );
            }
            let value = |one: Option<Expr>| one.map(|it| replay(&it, &puzzle).value.clone());
            assert_eq!(dp.solve(&puzzle).map(value), rpn.solve(&puzzle).map(value), "{puzzle}");
        }
    }
}

#[test]
fn large_hands_get_a_legal_answer_on_little_work() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let budget = make24_solver::Budget::default().max_work(10_000_000);
    for round in 0..rounds(150) {
        let (count, top) = (rng.random_range(9..=20), pick(&mut rng, &[3, 13, 13, 100]));
        let cards: Vec<i64> = (0..count).map(|_| rng.random_range(1..=top)).collect();
        let far = if count > 13 && top > 3 { 20_000 } else { 50 };
        let target = pick(&mut rng, &[0, 24, 24, far]) + rng.random_range(0..10);
        let rules = [Rules::CLASSIC, Rules::WHOLE, Rules::COUNTDOWN][round % 3];
        let target =
            if rules == Rules::CLASSIC && round % 4 == 0 { -target } else { target.max(1) };
        let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules);
        let solution = Solver::new().with_budget(budget.clone()).solve(&puzzle);
        let solution = solution.ok().flatten().unwrap_or_else(|| panic!("{puzzle:?}"));
        assert_eq!(Frac::from(replay(&solution, &puzzle).value.clone()), target.into());
    }
}
