//! Verdicts on worked solutions.

use make24_game::{Faces, Reason, Solver, Verdict, judge, read_moves};
use make24_solver::{Budget, GaveUp, Position};

use crate::{question, verdict};

fn findings(verdict: &Verdict) -> (Reason, Option<usize>, Result<Option<usize>, GaveUp>) {
    let steps = verdict.steps.as_ref().unwrap();
    (verdict.reason, steps.wrong_step, steps.lost_at)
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
        "First 4+8=12, then 6-4 gives 2, and 2*12 is 24. The answer is 24!",
        "4+8=12 → 6-4=2 → 2*12=24",
        "第1步：4＋8＝12，第2步：6－4＝2、2×12＝24。答案：24",
        "**4+8=12, 6-4=2, 2*12=24**\nThat took 3 steps.",
        "4+8\n= 12 (left: 4 6 12), 6-4=2 (left: 2 12), 2*12=24\n\\boxed{24}",
        "\\begin{align} 4+8 &= 12 \\\\ 6-4 &= 2 \\\\ 2 \\times 12 &= 24 \\end{align}",
        "Answer: 4+8=12; 6-4=2; 2*12=24",
        "4+8=12\nFor the answer: (6-4)*12 = 24",
        "-4 + 6 = 2; 4 + 8 = 12; 2 * 12 = 24",
        "<think>4+8=12, 6-4=2, 2*12=24. Check: 3*8=24</think>So (6-4)*(4+8).\n<answer>(6-4)*(4+8)</answer>",
        "analysis4+8=12, 6-4=2, 2*12=24assistantfinal(6-4)*(4+8)",
    ] {
        let verdict = verdict("4 4 6 8", "steps", steps);
        assert_eq!(findings(&verdict), (Reason::Ok, None, Ok(None)), "{steps}: {verdict}");
    }
    for (hand, flags, steps) in [
        ("3 3 8 8", "", "8 / 3 = 8/3 (left: 3 8 8/3)\n3 - 8/3 = 1/3\n8 / 1/3 = 24"),
        (
            "3 3 8 8",
            "",
            "8 / 3 = 8/3（剩下：3 8 8/3）\n3 - 8/3 = 1/3（剩下：8 1/3）\n8 / (1/3) = 24",
        ),
        ("3 3 8 8", "countdown", "3 * 8 = 24"),
        ("25 40 976", "", "25*40=1,000, 1,000-976=24"),
        ("24 5 7", "any-subset", "Answer: 24"),
        ("1 1 1 1", "factorials", "1+1=2; 2!=2; 2+1=3; 3+1=4; 4! = 24!"),
        ("1 1 2 2", "join", "1 join 2 = 12; 12 + 12 = 24"),
        ("1 1 1 2 2", "join", "1*1=1; 1*2=2; 12*2=24"),
        ("2 2 2 12", "in-order", "2+2=4; 4-2=2; 2*12=24"),
        ("2 2 2 = 1/2", "in-order", "2+2=4; 2/4=1/2"),
    ] {
        let verdict = verdict(hand, &format!("{flags} steps"), steps);
        assert!(verdict.is_correct(), "{steps}: {verdict}");
    }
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
        (
            "8 / 6 = 1.33",
            WrongValue,
            Some(1),
            None,
            "step 1: 1.33 is rounded; write the exact fraction 4/3",
        ),
        (
            "8 / 6 ≈ 1.3",
            WrongValue,
            Some(1),
            None,
            "step 1: 1.3 is rounded; write the exact fraction 4/3",
        ),
        ("8 / 6 = 1.5", WrongValue, Some(1), None, "step 1: this makes 4/3, not 3/2"),
        (
            "4+8=12\n6-4=2\n2*12=24, so the answer is 25",
            WrongValue,
            None,
            None,
            "the steps are right, but not the answer: this makes 25, not 24",
        ),
        (
            "4+8=12\nAnswer: (6-4)*(4+8)",
            WrongCards,
            None,
            None,
            "the steps stop too soon: the 4 and 6 are unused",
        ),
        ("<answer>(6-4)*(4+8)</answer>", NoAnswer, None, None, "there are no steps here"),
        ("4+8=12\nimpossible", Solvable, None, None, "there is a solution"),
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
        let verdict = verdict("4 4 6 8", "steps", steps);
        assert_eq!(verdict.message, message);
        assert_eq!(findings(&verdict), (reason, wrong_step, Result::Ok(lost_at)));
    }
    for (hand, flags, steps, reason, wrong_step, lost_at) in [
        ("3 3 8 8", "whole", "8 / 3 = 8/3", Rule, Some(1), Some(0)),
        ("7 7 7 7", "", "7 * 7 = 49\nNo solution.", Ok, None, Some(0)),
        ("7 7 7 7", "", "7 * 7 = 48\nNo solution.", WrongValue, Some(1), Some(0)),
        ("1 1 4", "join", "1+1=2; 2 join 4 = 24", Rule, Some(2), Some(0)),
        ("2 2 2 = 1/2", "in-order", "2+2=4 (left: 4 2); 2/4=1/2", Rule, Some(2), Some(1)),
        ("3 8 5 7", "any-subset", "3*8=24\nAnswer: 5+7", WrongValue, None, None),
        ("2 3 5 9", "backtracking", "9-5=4; 4*3=12; 12*2=24\n2+3+5+9", WrongValue, None, None),
        ("2 3 5 9", "backtracking", "9-5=4; 9-3=6; 4*6=24", WrongCards, Some(3), None),
    ] {
        let verdict = verdict(hand, &format!("{flags} steps"), steps);
        assert_eq!(
            findings(&verdict),
            (reason, wrong_step, Result::Ok(lost_at)),
            "{steps}: {verdict}"
        );
    }
}

#[test]
fn each_step_has_a_label() {
    let labels = |flags, steps| {
        let labels = verdict("3 3 8 8", flags, steps).steps.unwrap().labels;
        labels
            .iter()
            .map(|it| format!("{} {} {}", it.step, it.legal, it.winnable.unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        labels("steps", "8÷3=8/3, 3×8=25, 3+8=11"),
        ["8 / 3 = 8/3 true true", "3×8 = 25 false false", "3 + 8 = 11 true false"]
    );
    assert_eq!(
        labels("backtracking", "8/3=8/3\n3*8=24 (left: 24 8/3) ≠ 24\nback to 3, 8, 8/3\n3-8/3=1/3"),
        ["8 / 3 = 8/3 true true", "3 * 8 = 24 true false", "3 - (8/3) = 1/3 true true"]
    );
}

#[test]
fn the_verdict_stands_when_the_search_gives_up() {
    let (puzzle, options) = question("101 103 107 109 113 127 131 137 = 999999937", "steps");
    let mut solver = Solver::new().with_budget(Budget::default().max_work(10));
    let reply = "107 + 109 = 216; 101 + 103 = 205";
    let verdict = judge(&mut solver, reply, &puzzle, Faces::Ranked, None, options).unwrap();
    assert_eq!(findings(&verdict), (Reason::WrongValue, Some(2), Err(GaveUp::Work)));
    assert_eq!(verdict.steps.unwrap().labels[0].winnable, None);
}

#[test]
fn typed_moves_are_read_in_mid_game() {
    let start = Position::new(question("1 2 4 10 10", "join factorials").0);
    let left = |text| {
        let moves = read_moves(text, &start, Faces::Ranked).map_err(|it| it.reason)?;
        let end = moves.iter().fold(start.clone(), |position, played| position.play(played));
        Ok(end.numbers().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(left("10*10=100 (left: 1 2 4 100)"), Ok("1 2 4 100".into()));
    assert_eq!(left("(10*10-4)/(2+1)"), Ok("32".into()));
    assert_eq!(left("10*10; 100-4"), Ok("1 2 96".into()));
    assert_eq!(left("12"), Ok("4 10 10 12".into()));
    assert_eq!(left("4!"), Ok("1 2 10 10 24".into()));
    assert_eq!(
        [left("10"), left("10 *"), left("hello"), left("3*4")],
        [Reason::Syntax, Reason::Syntax, Reason::NoAnswer, Reason::WrongCards].map(Err)
    );
}
