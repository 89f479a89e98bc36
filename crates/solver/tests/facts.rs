//! Counts that are known from other programs and publications.

use make24_solver::{Cards, Distinct, Engine, Frac, Puzzle, Rules, Solver};

fn hands(size: usize, low: i64, high: i64) -> Vec<Vec<i64>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let from =
        |card| hands(size - 1, card, high).into_iter().map(move |it| [vec![card], it].concat());
    (low..=high).flat_map(from).collect()
}

fn solvable(hands: &[Vec<i64>], target: i64, rules: Rules) -> (usize, usize) {
    let mut solver = Solver::new();
    let puzzles = hands.iter().map(|hand| Puzzle::new(hand.clone(), target).unwrap());
    let solved = puzzles.filter(|it| solver.is_solvable(&it.clone().with_rules(rules)).unwrap());
    (solved.count(), hands.len())
}

#[test]
fn solvable_hands() {
    assert_eq!(solvable(&hands(4, 1, 13), 24, Rules::CLASSIC), (1_362, 1_820));
    assert_eq!(solvable(&hands(4, 1, 10), 24, Rules::CLASSIC), (566, 715));
    assert_eq!(solvable(&hands(4, 1, 13), 24, Rules::WHOLE), (1_346, 1_820));
    assert_eq!(solvable(&hands(4, 1, 10), 24, Rules::WHOLE), (556, 715));
    assert_eq!(solvable(&hands(4, 1, 9), 24, Rules::WHOLE), (397, 495));
    assert_eq!(solvable(&hands(4, 0, 9), 10, Rules::CLASSIC), (552, 715));
    assert_eq!(solvable(&hands(5, 1, 13), 24, Rules::CLASSIC), (6_104, 6_188));
    assert_eq!(solvable(&hands(6, 1, 13), 24, Rules::CLASSIC), (18_554, 18_564));
    assert_eq!(solvable(&hands(7, 1, 13), 24, Rules::CLASSIC), (50_386, 50_388));
    assert_eq!(solvable(&hands(8, 1, 13), 24, Rules::CLASSIC), (125_969, 125_970));
}

#[test]
fn the_first_number_that_one_to_n_cannot_make() {
    for (count, gap) in [(6, 284), (7, 1_413), (8, 7_187)] {
        let puzzle = Puzzle::new(1..=count, gap).unwrap();
        assert_eq!(Solver::new().solve(&puzzle), Ok(None));
        let made = Solver::new()
            .reachable_in(
                &make24_solver::Cards::new(puzzle.cards()).unwrap(),
                puzzle.rules(),
                1..=gap,
            )
            .unwrap();
        assert!(made.into_iter().eq(1..gap));
    }
}

fn counts(solver: &mut Solver, cards: &[i64]) -> Vec<usize> {
    let puzzle = Puzzle::new(cards.to_vec(), 24).unwrap();
    Distinct::ALL.iter().map(|&level| solver.count(&puzzle, level).unwrap()).collect()
}

#[test]
fn distinct_solutions_of_single_hands() {
    for &engine in Engine::ALL {
        let solver = &mut Solver::new().with_engine(engine);
        assert_eq!(counts(solver, &[3, 3, 8, 8]), [1, 1, 1, 1]);
        assert_eq!(counts(solver, &[1, 2, 3, 4]), [242, 52, 4, 3]);
        assert_eq!(counts(solver, &[4, 6, 7, 7]), [198, 57, 5, 2]);
        assert_eq!(counts(solver, &[2, 4, 8, 10]), [196, 41, 11, 11]);
    }
}

#[test]
fn distinct_solutions_of_all_hands() {
    let (mut solver, mut totals, mut need_fractions) = (Solver::new(), [0; 4], 0);
    for hand in hands(4, 1, 13) {
        totals
            .iter_mut()
            .zip(counts(&mut solver, &hand))
            .for_each(|(total, count)| *total += count);
        let all = solver.solve_all(&Puzzle::new(hand, 24).unwrap(), Distinct::Essential).unwrap();
        need_fractions += usize::from(all.needs_fractions());
    }
    assert_eq!(totals, [53_282, 16_583, 4_078, 3_017]);
    assert_eq!(need_fractions, 16);
}

#[test]
fn expressions_over_unrelated_numbers() {
    let unrelated = [1_009_i64, 70_001, 9_000_011, 500_000_003, 30_000_000_001, 7_000_000_000_009];
    let expected =
        [[1, 1, 1], [8, 6, 6], [192, 108, 68], [7_680, 3_240, 1_170], [430_080, 136_080, 27_142]];
    let mut solver = Solver::new();
    let values = |solver: &mut Solver, count: usize| {
        solver.reachable(&Cards::new(unrelated[..count].to_vec()).unwrap(), Rules::CLASSIC).unwrap()
    };
    for (count, expected) in (1..).zip(expected) {
        let mut totals = [0; 3];
        for value in values(&mut solver, count) {
            let puzzle = Puzzle::new(unrelated[..count].to_vec(), value).unwrap();
            for (total, &level) in totals.iter_mut().zip(Distinct::ALL) {
                *total += solver.count(&puzzle, level).unwrap();
            }
        }
        assert_eq!(totals, expected);
    }
    // OEIS A140606. Each algebraic class of unrelated numbers has a value of its own.
    assert_eq!(values(&mut solver, 6).len(), 793_002);
}

#[test]
fn values_summed_over_all_subsets() {
    let states = |cards: [i64; 4]| -> usize {
        let subset =
            |mask: usize| (0..4).filter(move |i| mask >> i & 1 == 1).map(move |i| cards[i]);
        let values =
            |mask| Solver::new().reachable(&Cards::new(subset(mask)).unwrap(), Rules::CLASSIC);
        (1..16).map(|mask| values(mask).unwrap().len()).sum()
    };
    let hands = [[3, 3, 8, 8], [1, 5, 5, 5], [4, 1, 8, 7], [1, 2, 3, 4], [3, 3, 7, 7]];
    assert_eq!(hands.map(states), [451, 249, 762, 414, 441]);
}

#[test]
fn hands_that_other_solvers_get_wrong() {
    let number = |it: &serde_json::Value| it.to_string().trim_matches('"').parse::<Frac>().unwrap();
    for line in include_str!("data/hands.jsonl").lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let cards = row["cards"].as_array().unwrap().iter().map(number);
        let puzzle = Puzzle::new(cards, number(&row["target"])).unwrap();
        for &engine in Engine::ALL {
            let solution = Solver::new().with_engine(engine).solve(&puzzle).unwrap();
            let expected = row["expected"].as_bool().unwrap().then(|| puzzle.target().clone());
            assert_eq!(solution.map(|it| it.eval().unwrap()), expected, "{line} {engine}");
        }
    }
}

#[test]
fn one_to_nine_misses_38103_by_two_fifths() {
    let (cards, mut solver) = (Cards::new(1..=9).unwrap(), Solver::new());
    let closest = solver.closest(&cards.clone().to_make(38_103).unwrap()).unwrap().unwrap();
    assert_eq!(closest.distance, Frac::new(2, 5).unwrap());
    let made = solver.reachable_in(&cards, Rules::CLASSIC, 38_090..=38_103).unwrap();
    assert!(made.into_iter().eq(38_090..38_103));
}
