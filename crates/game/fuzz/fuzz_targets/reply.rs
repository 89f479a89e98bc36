//! Any reply gets a verdict, and for a hand that has no solution no expression is correct.

#![no_main]

use std::cell::RefCell;

use make24_game::{CheckOptions, Faces, Language, Puzzle, Solver, judge, read_moves};
use make24_solver::{Op, Position, Rules};

thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (bits, reply) = input;
    let mut options = CheckOptions::default();
    (options.steps, options.backtracking) = (bits & 1 != 0, bits & 3 == 3);
    (options.strict, options.thinking) = (bits & 12 == 4, bits & 12 == 8);
    let mut wide = Rules::CLASSIC;
    wide.ops = Op::ALL.iter().copied().collect();
    wide.in_order = bits & 128 != 0;
    let (hand, rules, solvable) = match bits >> 4 & 7 {
        0 => ("3 8 = 24", Rules::CLASSIC, true),
        1 => ("1 2 1/2 -2 12 = 24", Rules::COUNTDOWN, true),
        2 | 3 => ("1 5 2 = 24", Rules::CLASSIC, false),
        4 | 5 => ("1 2 2 = 24", wide, true),
        _ => ("0 1 = 24", wide, false),
    };
    let puzzle = hand.parse::<Puzzle>().unwrap().with_rules(rules);
    let verdict = SOLVER.with_borrow_mut(|solver| {
        judge(solver, reply, &puzzle, Faces::Ranked, Some(solvable), options).unwrap()
    });
    assert!(!verdict.is_correct() || verdict.value == solvable.then(|| 24.into()));
    assert!(Language::ALL.iter().all(|&language| !verdict.text(language).is_empty()));

    let start = Position::new(puzzle);
    let moves = read_moves(reply, &start, Faces::Ranked).unwrap_or_default();
    let end = moves.iter().fold(start, |position, played| {
        assert_eq!(position.move_at(played.op(), played.places()).as_ref(), Ok(played));
        position.play(played)
    });
    assert!(solvable || !end.is_won());
});
