//! Limits, budgets, and answers that must not depend on how they were reached.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use make24_solver::{
    Budget, Cards, Distinct, Engine, Frac, GaveUp, Puzzle, PuzzleError, Rules, Solver,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn hopeless() -> Puzzle {
    let primes = [1009, 2003, 3001, 4001, 5003, 6007, 7001, 8009, 9001, 10_007, 11_003, 12_007];
    Puzzle::new(primes, "1234567890123456789012345678901".parse::<Frac>().unwrap()).unwrap()
}

#[test]
fn limits_are_refused() {
    let nines = |digits| "9".repeat(digits).parse::<Frac>().unwrap();
    assert_eq!(Puzzle::new([0; 0], 24), Err(PuzzleError::NoCards));
    assert_eq!(Puzzle::new(1.., 24), Err(PuzzleError::TooManyCards));
    assert_eq!(Puzzle::new([1], nines(101)), Err(PuzzleError::TooManyDigits));
    let longest = Puzzle::new([nines(100), nines(100) - 24.into()], 24).unwrap();
    assert_eq!(Solver::new().is_solvable(&longest), Ok(true));
}

#[test]
fn every_engine_gives_up_on_each_budget_and_then_works_again() {
    for &engine in Engine::ALL {
        let solver = |budget| Solver::new().with_engine(engine).with_budget(budget);
        let mut tired = solver(Budget::default().max_work(100_000));
        assert_eq!(tired.solve(&hopeless()), Err(GaveUp::Work));
        assert_eq!(tired.closest(&hopeless()), Err(GaveUp::Work));
        assert_eq!(tired.is_solvable(&Puzzle::new([3, 3, 8, 8], 24).unwrap()), Ok(true));

        let calls = AtomicUsize::new(0);
        let third_call =
            Budget::default().interrupt(move || calls.fetch_add(1, Ordering::Relaxed) > 1);
        assert_eq!(solver(third_call).count(&hopeless(), Distinct::Tree), Err(GaveUp::Interrupted));

        let mut cramped = solver(Budget::default().max_memory(100_000));
        let many = Puzzle::new(1..=6, 24).unwrap();
        assert_eq!(cramped.solve_all(&many, Distinct::Tree), Err(GaveUp::Memory));
        assert_eq!(
            cramped.reachable(&Cards::new(many.cards()).unwrap(), many.rules()),
            Err(GaveUp::Memory)
        );
    }
}

#[test]
fn little_memory_only_slows_a_proof() {
    let mut solver = Solver::new().with_budget(Budget::default().max_memory(400_000));
    assert_eq!(solver.solve(&Puzzle::new(1..=7, 1_413).unwrap()), Ok(None));
}

#[test]
fn a_used_solver_answers_like_a_new_one() {
    let (mut rng, mut used) = (ChaCha8Rng::seed_from_u64(1), Solver::new());
    for round in 0..400 {
        let cards: Vec<i32> = (0..5 + round % 3).map(|_| rng.random_range(0..8)).collect();
        let rules = if round % 5 == 0 { Rules::COUNTDOWN } else { Rules::CLASSIC };
        let puzzle = Puzzle::new(cards, rng.random_range(-50..400)).unwrap().with_rules(rules);
        assert_eq!(used.solve(&puzzle), Solver::new().solve(&puzzle), "{puzzle:?}");
    }
}

#[test]
fn a_used_solver_lists_like_a_new_one_even_after_giving_up() {
    let (mut rng, mut used, mut stopped) = (ChaCha8Rng::seed_from_u64(2), Solver::new(), 0);
    for round in 0..300 {
        let cards: Vec<i32> = (0..5 + round % 8 / 7).map(|_| rng.random_range(1..5)).collect();
        let rules = if round / 50 == 1 { Rules::COUNTDOWN } else { Rules::CLASSIC };
        let puzzle = Puzzle::new(cards, rng.random_range(8..13)).unwrap().with_rules(rules);
        if round % 3 == 0 {
            used = used.with_budget(Budget::default().max_work(rng.random_range(0..600)));
            stopped += usize::from(used.count(&puzzle, Distinct::Essential).is_err());
            used = used.with_budget(Budget::default());
        }
        let list = |solver: &mut Solver| solver.solve_all(&puzzle, Distinct::Essential).unwrap();
        assert_eq!(list(&mut used), list(&mut Solver::new()), "{puzzle:?}");
    }
    assert!(stopped > 10, "only {stopped} listings were cut short");
}

#[test]
fn a_limit_keeps_the_head_of_the_full_list() {
    let mut solver = Solver::new();
    let cases = [
        (vec![2, 4, 8, 10], 24, Distinct::Essential, true),
        (vec![1, 2, 3, 5, 8, 13], 97, Distinct::Commutative, false),
        (vec![2, 2, 2, 3, 3, 3, 7, 7], 431, Distinct::Essential, false),
    ];
    for (cards, target, level, complete) in cases {
        for rules in [Rules::CLASSIC, Rules::COUNTDOWN] {
            let puzzle = Puzzle::new(cards.clone(), target).unwrap().with_rules(rules);
            let all = solver.solve_all(&puzzle, level).unwrap();
            let head = solver.simplest(&puzzle, level, 5).unwrap();
            assert_eq!((&head[..], head.is_complete()), (&all[..5], complete), "{puzzle:?}");
            assert!(if complete { head.count() == all.len() } else { head.count() <= all.len() });
            assert_eq!(solver.simplest(&puzzle, level, 100_000), Ok(all));
        }
    }
}

#[test]
fn the_head_of_eight_and_nine_cards_is_that_of_the_full_list() {
    let (mut rng, mut solver, mut cut_short) = (ChaCha8Rng::seed_from_u64(2), Solver::new(), 0);
    for round in 0..36 {
        let mut rules = [Rules::WHOLE, Rules::CLASSIC, Rules::COUNTDOWN][round % 3];
        let ops = ["+-", "*/", "+*", "-*", "+/", "-/", "+-*", "+*/", "+"][round / 4];
        rules.ops = ops.parse().unwrap();
        let (count, least) = if round < 8 { (9, i64::from(round > 1)) } else { (8, 1) };
        let values: Vec<i64> = (0..3).map(|_| rng.random_range(least..=6)).collect();
        let cards: Vec<i64> = (0..count).map(|place| values[place % 3]).collect();
        let made = solver.reachable_in(&Cards::new(cards.clone()).unwrap(), rules, 1..=60).unwrap();
        let Some(&target) = made.get(made.len() / 2) else { continue };
        let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules);
        let level = [Distinct::Essential, Distinct::Algebraic][round % 2];
        let all = solver.solve_all(&puzzle, level).unwrap();
        for limit in [1, 4, 30] {
            let head = solver.simplest(&puzzle, level, limit).unwrap();
            assert!(head.is_simplest(), "{puzzle:?}");
            assert_eq!(&head[..], &all[..limit.min(all.len())], "{puzzle:?}");
            cut_short += usize::from(!head.is_complete());
        }
    }
    assert!(cut_short > 40, "only {cut_short} lists were cut short");
}

#[test]
fn one_chain_of_many_cards_has_a_class_for_each_subset_that_fits() {
    let count = |ops: &str, top: i64, target: i64| {
        let mut rules = Rules::CLASSIC;
        rules.ops = ops.parse().unwrap();
        let puzzle = Puzzle::new(1..=top, target).unwrap().with_rules(rules);
        let mut solver = Solver::new().with_budget(Budget::default().max_work(3_000_000));
        solver.count(&puzzle, Distinct::Algebraic).unwrap()
    };
    let side = |top: i64, mask: i64| (1..=top).filter(move |card| mask >> (card - 1) & 1 == 1);
    let sums = (0..1 << 16).filter(|&it| side(16, it).sum::<i64>() == 80).count();
    let products = (0..1 << 12).filter(|&it| side(12, it).product::<i64>() == 720 * 462).count();
    assert!(sums > 100 && products > 2);
    assert_eq!([count("+-", 16, 24), count("*/", 12, 231)], [sums, products]);
    assert_eq!([count("+", 20, 210), count("+", 20, 24), count("+-", 16, 25)], [1, 0, 0]);
}

#[test]
fn a_few_cards_of_a_large_hand_are_listed_on_little_work() {
    let mut solver = Solver::new().with_budget(Budget::default().max_work(50_000_000));
    let puzzle = |target| Puzzle::new(1..=20, target).unwrap().with_rules(Rules::COUNTDOWN);
    let near = solver.simplest(&puzzle(380), Distinct::Essential, 2).unwrap();
    assert_eq!((near[0].to_string(), near[1].numbers().count()), ("19 * 20".into(), 3));
    for (target, is_simplest) in [(9_999, true), (999_983, false)] {
        let far = solver.simplest(&puzzle(target), Distinct::Essential, 10).unwrap();
        assert_eq!(far.is_simplest(), is_simplest);
        assert!(far.len() == 10 && far.iter().all(|it| it.eval() == Ok(target.into())), "{far:?}");
    }
}

#[test]
fn a_limit_on_a_large_hand_takes_little_work() {
    use Distinct::{Essential, Tree};
    let cases = [
        (12, 24, "+-*/", Essential, true),
        (13, 24, "+-*/", Essential, true),
        (20, 24, "-*", Essential, true),
        (16, 24, "+-", Essential, true),
        (14, 500, "+*", Essential, false),
        (14, 123_457, "+-*/", Essential, false),
        (12, -100, "+-*/", Essential, false),
        (12, 24, "+-*/", Tree, false),
    ];
    for (top, target, ops, level, is_simplest) in cases {
        let mut rules = Rules::CLASSIC;
        rules.ops = ops.parse().unwrap();
        let puzzle = Puzzle::new(1..=top, target).unwrap().with_rules(rules);
        let mut solver = Solver::new().with_budget(Budget::default().max_work(50_000_000));
        let head = solver.simplest(&puzzle, level, 10).unwrap();
        assert_eq!((head.len(), head.is_simplest()), (10, is_simplest), "{puzzle:?}");
        assert!(!head.is_complete() && !head.needs_fractions());
        let classes: BTreeSet<_> = head.iter().map(|it| it.canonical(level).unwrap()).collect();
        assert_eq!(classes.len(), 10, "{puzzle:?}");
        for solution in &head {
            let value = solution.try_fold(Frac::clone, |op, it| rules.step(op, &it));
            assert_eq!(value, Ok(target.into()), "{solution}");
            let mut cards: Vec<_> = solution.numbers().cloned().collect();
            cards.sort();
            assert_eq!(cards, puzzle.cards(), "{solution}");
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn threads_change_no_answer() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for target in [7_187, 7_186, 9_973, 12_347, 20_011, -15_013] {
        let puzzle = Puzzle::new(1..=8, target).unwrap();
        let answers = |mut solver: Solver| {
            (solver.clone().solve(&puzzle), solver.solve_all(&puzzle, Distinct::Essential))
        };
        assert_eq!(pool.install(|| answers(Solver::new().with_threads())), answers(Solver::new()));
    }
    let mut tired = Solver::new().with_threads().with_budget(Budget::default().max_work(500_000));
    assert_eq!(pool.install(|| tired.count(&hopeless(), Distinct::Tree)), Err(GaveUp::Work));
}
