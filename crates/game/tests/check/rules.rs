//! Verdicts under each rule, and their words.

use make24_game::{CheckOptions, Faces, Language, Puzzle, Reason, Solver, check, judge};
use make24_solver::{Budget, GaveUp};

use crate::{question, verdict};

#[test]
fn what_the_rules_allow_is_accepted() {
    for (hand, flags, reply) in [
        ("3 3 8 8", "countdown", "3*8"),
        ("48 1/2", "whole +*", "1/2*48"),
        ("-4 -6", "whole", "-4 × −6"),
        ("2 3 5 9", "", "- (5-9)*3*2"),
        ("2 3 5 9", "", "(9+-5)*3*2"),
        ("1 2 27", "", "所以-1-2+27"),
        ("1/2 25 1/2", "", "-1/2 + 25 - 1/2"),
        ("1 1 11 12", "", "The answer is Q + J + A * A.\nThanks"),
        ("2 12", "", "So Qx2 = 24"),
        ("1 1 2 5", "powers", "5**2-1*1"),
        ("1 1 2 5", "powers", "**5² − 1 × 1 = 24**"),
        ("1 1 2 5", "powers", r"\boxed{5^{2} - 1^1}"),
        ("1 2 4 12", "powers", "4^(1/2)*12"),
        ("1 1 1 1", "factorials", "So (1+1+1+1)!=24!"),
        ("1 1 1 1", "factorials", "(1+1+1+1)! = 4! = 24"),
        ("4", "factorials", "The answer is 4!"),
        ("2 3 4", "factorials", "2! * 3 * 4"),
        ("9 8", "roots", r"We get $\sqrt{9} \times 8$"),
        ("9 8", "roots", "So sqrt(9)*8"),
        ("9 8", "roots", "答案是√9×8"),
        ("1 1 = -2", "negation", "-(1+1)"),
        ("1 1 2 2", "join", "12+12"),
        ("1 2 12", "join in-order", "12+12"),
        ("2 4", "join", "24"),
        ("2 4", "join", "2 join 4 = 24"),
        ("3 -3 = -6", "negation in-order", "-3 + (-3)"),
        ("1 2 48 1/2", "in-order any-subset", "1 / 2 * 48"),
    ] {
        let verdict = verdict(hand, flags, reply);
        assert!(verdict.is_correct(), "{reply}: {verdict}");
    }
    assert!(check("K+Q+4", &Puzzle::new([10, 10, 4], 24).unwrap(), Faces::Ten).is_correct());
}

#[test]
fn what_the_rules_forbid_is_named() {
    use Reason::*;
    for (hand, flags, reply, reason, message) in [
        (
            "7 2 4 10",
            "whole",
            "7/2*4+10",
            Rule,
            "7 / 2 makes 7/2, but a step may not make a fraction; --fractions allows it",
        ),
        (
            "3 5 26",
            "whole",
            "3-5+26",
            Rule,
            "3 - 5 makes -2, but a step may not make a negative number; --negatives allows it",
        ),
        (
            "3 3 24",
            "countdown",
            "3-3+24",
            Rule,
            "3 - 3 makes 0, but a step may not make zero; --no-positive allows it",
        ),
        (
            "3 3 24",
            "countdown",
            "24/(3-3)",
            DivisionByZero,
            "this leads to 24 / 0, but nothing can be divided by zero",
        ),
        ("2 3 5 9", "+*", "(9-5)*3*2", Operator, "- is not allowed in this game; --ops allows it"),
        ("1 2 5", "", "5^2-1", Operator, "a power is not allowed in this game; --powers allows it"),
        (
            "4",
            "powers",
            "4!",
            Operator,
            "a factorial is not allowed in this game; --factorials allows it",
        ),
        (
            "9 8",
            "",
            "√9*8",
            Operator,
            "a square root is not allowed in this game; --roots allows it",
        ),
        (
            "-4 6",
            "",
            "-4 * -6",
            Operator,
            "a minus sign that does not subtract is not allowed in this game; --negation allows it",
        ),
        (
            "1 25",
            "in-order",
            "-1+25",
            Operator,
            "a minus sign that does not subtract is not allowed in this game; --negation allows it",
        ),
        (
            "1 2 2",
            "",
            "12*2",
            WrongCards,
            "there is no 12 to use, and the 1 and 2 are unused; --join allows joined digits",
        ),
        ("3 8", "in-order", "8*3", Rule, "the cards must stay in their order under --in-order"),
        ("4 2", "join in-order", "24", Rule, "the cards must stay in their order under --in-order"),
        (
            "1 1 4",
            "join",
            "(1+1) join 4",
            Rule,
            "only one-digit cards can be joined, with no leading zero",
        ),
        (
            "2 2 12",
            "roots",
            "√2*√2*12",
            Rule,
            "this leads to sqrt(2), but the result is not a rational number",
        ),
        (
            "20 20 24",
            "factorials",
            "20!/20!*24",
            Rule,
            "20! makes 2432902008176640000, but a step may not make a number of more than 18 digits; --max-digits sets this limit",
        ),
        ("3 8 5", "", "3*8", WrongCards, "the 5 is unused"),
        (
            "3 4 5 12",
            "",
            "12+12",
            WrongCards,
            "the 12 is used too often, and the 3, 4 and 5 are unused",
        ),
        ("3 7", "countdown", "3*8", WrongCards, "there is no 8 to use"),
        (
            "3 8",
            "",
            "3*(8",
            Syntax,
            r#"in "3*(8": the bracket "(" is never closed, at character 3"#,
        ),
    ] {
        let verdict = verdict(hand, flags, reply);
        assert_eq!((verdict.reason, verdict.message.as_str()), (reason, message), "{reply}");
        assert!(!verdict.text_without_flags(Language::English).contains("--"));
        let chinese = verdict.text_without_flags(Language::Chinese).replace("sqrt", "");
        assert!(
            !chinese.is_ascii() && !chinese.contains(|it: char| it.is_ascii_alphabetic()),
            "{chinese}"
        );
    }
}

#[test]
fn a_verdict_is_written_in_either_language() {
    let wrong = verdict("1 2 7 7", "", "7*7/2*1");
    assert_eq!(wrong.line(Language::Chinese), "不正确：结果是 49/2，不是 24");
    assert_eq!(
        serde_json::to_string(&wrong.record(Language::English)).unwrap(),
        r#"{"correct":false,"reason":"wrong_value","value":"49/2","message":"this makes 49/2, not 24"}"#
    );
    assert_eq!(
        serde_json::to_string(&verdict("4 6", "steps", "4×6").record(Language::Chinese)).unwrap(),
        r#"{"correct":true,"reason":"ok","value":24,"message":"结果是 24","wrong_step":null,"lost_at":null,"labels":[{"step":"4 * 6 = 24","legal":true,"winnable":true}]}"#
    );
}

#[test]
fn only_a_claim_that_no_row_decides_needs_the_search() {
    let (puzzle, _) = question("101 103 107 109 113 127 131 137 = 999999937", "");
    let mut solver = Solver::new().with_budget(Budget::default().max_work(10));
    let mut reason = |reply, solvable| {
        judge(&mut solver, reply, &puzzle, Faces::Ranked, solvable, CheckOptions::default())
            .map(|it| it.reason)
    };
    assert_eq!(reason("101 + 103", None), Ok(Reason::WrongCards));
    assert_eq!(reason("impossible", Some(false)), Ok(Reason::Ok));
    assert_eq!(reason("impossible", Some(true)), Ok(Reason::Solvable));
    assert_eq!(reason("impossible", None), Err(GaveUp::Work));
}
