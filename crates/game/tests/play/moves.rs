//! Labelled moves, held to a brute force that uses nothing of the solver.

use std::collections::BTreeSet;

use make24_game::{Frac, Op, Puzzle, Solver, moves};
use make24_solver::Sign;

use crate::{puzzle, random_puzzles};

/// An operator, its operands, and the numbers that it leaves, ascending.
type Plain = (Op, Vec<Frac>, Vec<Frac>);

fn plain(op: Op, mut operands: Vec<Frac>, mut left: Vec<Frac>) -> Plain {
    if matches!(op, Op::Add | Op::Mul) {
        operands.sort();
    }
    left.sort();
    (op, operands, left)
}

fn all_moves(numbers: &[Frac], puzzle: &Puzzle) -> BTreeSet<Plain> {
    let (rules, mut found) = (puzzle.rules(), BTreeSet::new());
    for (i, a) in numbers.iter().enumerate() {
        for (j, b) in numbers.iter().enumerate().filter(|it| it.0 != i) {
            let results = [Some(a + b), Some(a - b), Some(a * b), a.checked_div(b)];
            for (op, result) in [Op::Add, Op::Sub, Op::Mul, Op::Div].into_iter().zip(results) {
                let Some(result) = result.filter(|it| rules.fractions || it.is_integer()) else {
                    continue;
                };
                let has_sign = match rules.sign {
                    Sign::Any => true,
                    Sign::NotNegative => result >= Frac::ZERO,
                    Sign::Positive => result > Frac::ZERO,
                };
                if has_sign && rules.ops.contains(op) {
                    let others = (0..numbers.len()).filter(|&it| it != i && it != j);
                    let left = others.map(|it| numbers[it].clone()).chain([result]).collect();
                    found.insert(plain(op, vec![a.clone(), b.clone()], left));
                }
            }
        }
    }
    found
}

fn can_win(numbers: &[Frac], puzzle: &Puzzle) -> bool {
    numbers.contains(puzzle.target()) && (numbers.len() == 1 || puzzle.rules().any_subset)
        || all_moves(numbers, puzzle).iter().any(|(_, _, left)| can_win(left, puzzle))
}

#[test]
fn moves_and_labels_are_those_of_a_brute_force() {
    let (mut solver, mut winnable) = (Solver::new(), 0);
    for puzzle in
        random_puzzles(3, 1_600).filter(|it| !it.rules().is_wide() && it.cards().len() <= 4)
    {
        let label = |it: Plain| (can_win(&it.2, &puzzle), it);
        let mut expected: Vec<_> =
            all_moves(puzzle.cards(), &puzzle).into_iter().map(label).collect();
        let listed = moves(&mut solver, &puzzle).unwrap().into_iter();
        let mut listed: Vec<_> = listed
            .map(|it| {
                (it.winnable, plain(it.step.op, it.step.operands.to_vec(), it.step.remaining))
            })
            .collect();
        listed.sort();
        expected.sort();
        assert_eq!(listed, expected, "{puzzle}");
        winnable += listed.iter().filter(|it| it.0).count();
    }
    assert!(winnable > 300, "{winnable}");
}

#[test]
fn under_wider_rules_a_puzzle_is_solvable_just_if_a_move_is_winnable() {
    let (mut solver, mut solvable) = (Solver::new(), 0);
    for puzzle in random_puzzles(4, 600)
        .filter(|it| it.rules().is_wide() && !it.cards().contains(it.target()))
    {
        let has_way = moves(&mut solver, &puzzle).unwrap().iter().any(|it| it.winnable);
        assert_eq!(has_way, solver.is_solvable(&puzzle).unwrap(), "{puzzle}");
        solvable += usize::from(has_way);
    }
    assert!(solvable > 30, "{solvable}");
}

#[test]
fn a_move_is_written_with_what_it_leaves() {
    let listed = moves(&mut Solver::new(), &puzzle("3 3 8 8")).unwrap();
    let good: Vec<_> = listed.iter().filter(|it| it.winnable).collect();
    let json = r#"[{"step":"8 / 3 = 8/3","left":[3,8,"8/3"],"winnable":true}]"#;
    assert_eq!(serde_json::to_string(&good).unwrap(), json);
}
