//! Traces: bounded, repeatable, and accepted by the checker.

use std::collections::HashSet;

use make24_game::{CheckOptions, Engine, Faces, Solver, Trace, check, judge, trace};

use crate::{countdown, puzzle, random_puzzles};

#[test]
fn every_trace_keeps_to_its_bound_and_passes_the_checker() {
    let mut options = CheckOptions::default();
    (options.steps, options.backtracking) = (true, true);
    let chosen = [puzzle("3 3 8 8"), puzzle("1 1 1 1"), countdown("25 50 75 100 3 6 = 952")];
    let (mut solver, mut returns) = (Solver::new(), 0);
    for (seed, puzzle) in (0..).zip(random_puzzles(5, 1_200).chain(chosen)) {
        let bound = [60, 0, 7, 20, 200][seed as usize % 5];
        let Trace { lines, solution, .. } =
            Trace::search(&mut solver, &puzzle, seed, bound).unwrap();
        let text = lines.join("\n");
        let verdict = judge(&mut solver, &text, &puzzle, Faces::Ranked, None, options).unwrap();
        assert!(verdict.is_correct(), "{puzzle}: {verdict}\n{text}");

        let dead_ends = text.matches("dead end").count();
        assert!(lines.len() <= bound || dead_ends == 0, "{puzzle}\n{text}");
        assert_eq!(solution.is_some(), solver.is_solvable(&puzzle).unwrap(), "{puzzle}");
        match solution {
            Some(it) => assert!(
                check(&it.to_string(), &puzzle, Faces::Ranked).is_correct(),
                "{it} for {puzzle}"
            ),
            None => assert_eq!(lines.last().unwrap(), "no solution"),
        }
        returns += dead_ends;
    }
    assert!(returns > 2_000, "{returns}");
}

#[test]
fn a_trace_depends_on_the_puzzle_and_the_seed_alone() {
    let (mut used, mut different) = (Solver::new(), HashSet::new());
    for seed in 0..20 {
        let puzzle = puzzle("2 3 5 9");
        let lines = trace(&mut used, &puzzle, seed, 60).unwrap();
        let plain = &mut Solver::new().with_engine(Engine::Rpn);
        assert_eq!(trace(plain, &puzzle, seed, 60).unwrap(), lines);
        different.insert(lines);
    }
    assert!(different.len() > 12, "{}", different.len());
}

#[test]
fn a_harder_hand_takes_more_tries() {
    let length = |cards| -> usize {
        (0..20)
            .map(|seed| trace(&mut Solver::new(), &puzzle(cards), seed, 500).unwrap().len())
            .sum()
    };
    assert!(3 * length("1 1 4 6") < length("3 3 8 8"));
}
