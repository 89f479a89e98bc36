//! The checker and the hints, held to the solver over random cards and rules.

use make24_expr::{Distinct, Expr, Frac, Notation};
use make24_game::{Faces, HintLevel, Puzzle, Solver, check, check_steps, hint};
use make24_solver::{Rules, Sign};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The cards are few and include the halves of the fractions, so that readings collide.
fn puzzles(count: usize) -> impl Iterator<Item = Puzzle> {
    let deck = "1 2 1/2 1/2 -1/2 -1 3 2/3 0 -2 6 24".split(' ').map(|it| it.parse().unwrap());
    let deck: Vec<Frac> = deck.collect();
    let mut rng = ChaCha8Rng::seed_from_u64(24);
    (0..count).map(move |round| {
        let mut rules = Rules::CLASSIC;
        rules.ops = rules.ops.iter().filter(|_| rng.random_bool(0.85)).collect();
        rules.fractions = rng.random();
        rules.sign =
            *[Sign::Any, Sign::Any, Sign::NotNegative, Sign::Positive].choose(&mut rng).unwrap();
        rules.any_subset = rng.random_bool(0.3);
        let mut draw = || deck.choose(&mut rng).unwrap();
        let cards: Vec<_> = (0..=round % 5).map(|_| draw()).collect();
        Puzzle::new(cards, draw()).unwrap().with_rules(rules)
    })
}

#[test]
fn every_printed_solution_is_accepted() {
    let (mut solver, mut accepted) = (Solver::new(), 0);
    for puzzle in puzzles(1_500) {
        for solution in solver.solve_all(&puzzle, Distinct::Commutative).unwrap().iter().take(60) {
            for notation in [Notation::Ascii, Notation::Unicode, Notation::Latex] {
                let text = solution.render(notation);
                for reply in [format!("{text} = {}", puzzle.target()), text] {
                    let verdict = check(&reply, &puzzle, Faces::Ranked);
                    assert!(verdict.is_correct(), "{reply} for {puzzle:?}: {}", verdict.message);
                }
            }
            let steps = make24_solver::Position::new(puzzle.clone()).steps(&solution).unwrap();
            let text: String = steps.iter().map(|step| format!("{step}\n")).collect();
            let verdict = check_steps(&mut solver, &text, &puzzle, Faces::Ranked).verdict;
            assert!(verdict.is_correct(), "{text} for {puzzle:?}: {}", verdict.message);
            accepted += 1;
        }
    }
    assert!(accepted > 5_000);
}

#[test]
fn a_tree_of_whole_cards_is_accepted_only_if_the_solver_lists_it() {
    let (mut solver, mut refused) = (Solver::new(), 0);
    for puzzle in puzzles(2_000).filter(|it| it.cards().iter().all(Frac::is_integer)) {
        let listed = solver.solve_all(&puzzle, Distinct::Tree).unwrap();
        let mut loose = Rules::CLASSIC;
        loose.any_subset = true;
        let loose = puzzle.clone().with_rules(loose);
        let trees: Vec<Expr> =
            solver.solve_all(&loose, Distinct::Tree).unwrap().into_iter().collect();
        for tree in trees.iter().step_by(1 + trees.len() / 40) {
            let is_correct = check(&tree.to_string(), &puzzle, Faces::Ranked).is_correct();
            assert_eq!(is_correct, listed.contains(tree), "{tree} for {puzzle:?}");
            refused += usize::from(!is_correct);
        }
    }
    assert!(refused > 1_000);
}

#[test]
fn following_the_moves_of_level_two_wins() {
    let (mut solver, mut won) = (Solver::new(), 0);
    let large = [
        Puzzle::new(1..=9, 500).unwrap(),
        Puzzle::new([25, 50, 75, 100, 3, 6], 952).unwrap().with_rules(Rules::COUNTDOWN),
    ];
    for puzzle in puzzles(3_000).chain(large) {
        let (mut position, mut played) = (puzzle.clone(), String::new());
        let solvable = solver.is_solvable(&puzzle).unwrap();
        loop {
            let hint = hint(&mut solver, &position, HintLevel::Move).unwrap();
            assert_eq!((hint.solvable, hint.message.contains("lost")), (solvable, !solvable));
            let [step] = hint.steps.as_slice() else { break };
            played += &format!("{step}\n");
            position =
                Puzzle::new(&step.remaining, puzzle.target()).unwrap().with_rules(puzzle.rules());
        }
        let verdict = check_steps(&mut solver, &played, &puzzle, Faces::Ranked).verdict;
        assert_eq!(verdict.is_correct(), solvable, "{played} for {puzzle:?}");
        won += usize::from(solvable);
    }
    assert!(won > 1_000);
}

#[test]
fn each_level_gives_away_no_more_than_it_should() {
    let ask = |cards: [i64; 4], level| {
        let hint = hint(&mut Solver::new(), &Puzzle::new(cards, 24).unwrap(), level).unwrap();
        (hint.steps.len(), hint.solution.is_some(), hint.message)
    };
    assert_eq!(
        ask([1, 2, 3, 4], HintLevel::Nudge),
        (0, false, "try to end with a multiplication".into())
    );
    assert_eq!(ask([3, 3, 8, 8], HintLevel::Solution), (3, true, "8 / (3 - 8 / 3) = 24".into()));
}
