//! Verdicts on worked solutions.

use make24_game::{Faces, Puzzle, Reason, Solver, StepsVerdict, check_steps};
use make24_solver::{Budget, GaveUp, Rules};

fn judge(cards: &[i64], rules: Rules, steps: &str) -> StepsVerdict {
    let puzzle = Puzzle::new(cards.iter().copied(), 24).unwrap().with_rules(rules);
    check_steps(&mut Solver::new(), steps, &puzzle, Faces::Ranked)
}

#[test]
fn right_steps_are_accepted_in_any_layout() {
    for steps in [
        "4 + 8 = 12\n6 - 4 = 2\n2 * 12 = 24",
        r"Step 1. 4+8=12;**Step 2** 6-4 \;= 2;step 3) 2*12=24",
        "4+8=12; 6-4=2; 2×12=24",
        "4 + 8\r\n6 - 4\r\n\r\n12 * 2\r\n",
        "Input: 4 4 6 8\nSteps:\n4 + 8 = 12 (left: 4 6 12)\n6 - 4 = 2 (left: 12, 2)\n2 * 12 = 24 (left: 24)\nAnswer: (6 - 4) * (4 + 8) = 24",
        "1. $4 + 8 = 12$\n2) 6 − 4 = 2.\n- **2 x 12 = 24**\nSo (6-4)*(4+8) = 24.",
        "Step 1: 4 + 8 = 12 (Remaining: 4 6 12)\n**Step 2:** 12 * (6 - 4) = 12 * 2 = 24",
        "<think>4 * 4 = 17</think>12 = 4 + 8\n6 - 4 = 2\n2 * 12 = 24\n<answer>(6-4)*(4+8)</answer>",
        "4 * 4 = 16 fails.\n<answer>4 + 8 = 12\n6 - 4 = 2\n2 * 12 = 24</answer>",
        "4 + 8 = 12\n6 - 4 = 2\n2 * 12 = \\boxed{24}",
    ] {
        let judged = judge(&[4, 4, 6, 8], Rules::CLASSIC, steps);
        assert!(judged.verdict.is_correct(), "{steps}: {}", judged.verdict.message);
        assert_eq!((judged.wrong_step, judged.lost_at), (None, Ok(None)));
    }
    let fractions = "8 / 3 = 8/3 (left: 3 8 8/3)\n3 - 8/3 = 1/3\n8 / 1/3 = 24";
    assert!(judge(&[3, 3, 8, 8], Rules::CLASSIC, fractions).verdict.is_correct());
    assert!(judge(&[3, 3, 8, 8], Rules::COUNTDOWN, "3 * 8 = 24").verdict.is_correct());
}

#[test]
fn the_first_fault_and_the_losing_step_are_found() {
    use Reason::*;
    for (steps, reason, wrong_step, lost_at, message) in [
        ("4 + 8 = 13", WrongValue, Some(1), None, "step 1: this makes 12, not 13"),
        ("4 + 8 = 12\n8 - 6 = 2", WrongCards, Some(2), None, "step 2: there is no 8 to use"),
        (
            "4 + 8 = 12 (left: 6 12)",
            WrongCards,
            Some(1),
            None,
            "step 1: the numbers left are 4 6 12",
        ),
        ("4 = 4", Syntax, Some(1), None, "step 1: a step needs two numbers and an operator"),
        ("4 + 8 = 12", WrongCards, None, None, "the steps stop too soon: the 4 and 6 are unused"),
        (
            "4 * 6 = 24",
            WrongCards,
            None,
            Some(1),
            "the steps stop too soon: the 4 and 8 are unused; after step 1, 24 could no longer be made",
        ),
        (
            "4+8=12\n12+6=18\n18+4=22",
            WrongValue,
            None,
            Some(2),
            "this makes 22, not 24; after step 2, 24 could no longer be made",
        ),
        (
            "4+8=12\n6-4=2\n2*12=24\nAnswer: 6*4",
            WrongCards,
            None,
            None,
            "the steps are right, but not the answer: the 4 and 8 are unused",
        ),
        ("I give up.", NoAnswer, None, None, "there are no steps here"),
    ] {
        let judged = judge(&[4, 4, 6, 8], Rules::CLASSIC, steps);
        assert_eq!(judged.verdict.message, message);
        assert_eq!(
            (judged.verdict.reason, judged.wrong_step, judged.lost_at),
            (reason, wrong_step, Result::Ok(lost_at))
        );
    }
    let judged = judge(&[3, 3, 8, 8], Rules::WHOLE, "8 / 3 = 8/3");
    assert_eq!(
        (judged.verdict.reason, judged.wrong_step, judged.lost_at),
        (Rule, Some(1), Result::Ok(Some(0)))
    );
    assert_eq!(judge(&[3, 3, 8, 8], Rules::CLASSIC, "8 / 3 = 2.67").verdict.reason, WrongValue);
}

#[test]
fn the_verdict_stands_when_the_search_gives_up() {
    let puzzle = Puzzle::new([101, 103, 107, 109, 113, 127, 131, 137], 999_999_937).unwrap();
    let mut solver = Solver::new().with_budget(Budget::default().max_work(10));
    let judged = check_steps(&mut solver, "101 + 103 = 205", &puzzle, Faces::Ranked);
    assert_eq!((judged.wrong_step, judged.lost_at), (Some(1), Err(GaveUp::Work)));
}
