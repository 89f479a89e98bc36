//! Any reply gets a verdict, and none is correct for a hand that has no solution.

#![no_main]

use std::cell::RefCell;

use make24_expr::read_cards;
use make24_game::{Faces, Puzzle, Solver, check, check_steps};
use make24_solver::Rules;

thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());

libfuzzer_sys::fuzz_target!(|reply: &str| {
    for (cards, rules, solvable) in [
        ("3 8", Rules::CLASSIC, true),
        ("1 2 1/2 -2 12", Rules::COUNTDOWN, true),
        ("1 5 2", Rules::CLASSIC, false),
    ] {
        let cards = read_cards(cards, Faces::Ranked).map(Result::unwrap);
        let puzzle = Puzzle::new(cards, 24).unwrap().with_rules(rules);
        let steps = SOLVER.with_borrow_mut(|it| check_steps(it, reply, &puzzle, Faces::Ranked));
        for verdict in [check(reply, &puzzle, Faces::Ranked), steps.verdict] {
            assert!(!verdict.is_correct() || solvable && verdict.value == Some(24.into()));
        }
    }
});
