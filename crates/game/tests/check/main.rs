//! The checker.

mod answers;
mod limits;
mod oracle;
mod properties;
mod rules;
mod steps;

use make24_expr::{Frac, Op, read_cards};
use make24_game::{CheckOptions, Faces, Puzzle, Reason, Solver, Verdict, judge};
use make24_solver::Rules;

const GOOD: &str = "(9-5)*3*2";
const BAD: &str = "2+3+5+9";

/// Reads a hand such as `1 2 3 = 6`, and flags with or without their dashes.
fn question(hand: &str, flags: &str) -> (Puzzle, CheckOptions) {
    let (cards, target) = hand.split_once(" = ").unwrap_or((hand, "24"));
    let cards = read_cards(cards, Faces::Ranked).map(Result::unwrap);
    let (mut rules, mut options) = (Rules::CLASSIC, CheckOptions::default());
    for flag in flags.split_whitespace().map(|flag| flag.trim_start_matches("--")) {
        match flag {
            "rules" => {}
            "whole" => rules = Rules::WHOLE,
            "countdown" => rules = Rules::COUNTDOWN,
            "any-subset" => rules.any_subset = true,
            "in-order" => rules.in_order = true,
            "powers" => rules.ops = rules.ops.with(Op::Pow, true),
            "factorials" => rules.ops = rules.ops.with(Op::Factorial, true),
            "roots" => rules.ops = rules.ops.with(Op::Root, true),
            "negation" => rules.ops = rules.ops.with(Op::Negate, true),
            "join" => rules.ops = rules.ops.with(Op::Join, true),
            "steps" => options.steps = true,
            "backtracking" => options.backtracking = true,
            "strict" => options.strict = true,
            "thinking" => options.thinking = true,
            ops => rules.ops = ops.parse().unwrap(),
        }
    }
    (Puzzle::new(cards, target.parse::<Frac>().unwrap()).unwrap().with_rules(rules), options)
}

fn verdict(hand: &str, flags: &str, reply: &str) -> Verdict {
    let (puzzle, options) = question(hand, flags);
    judge(&mut Solver::new(), reply, &puzzle, Faces::Ranked, None, options).unwrap()
}

/// Judges replies for 2 3 5 9, in which `GOOD` and `BAD` stand for a right and a wrong answer.
#[track_caller]
fn expect(reason: Reason, replies: &[&str]) {
    let verdicts = replies.iter().map(|reply| {
        (reply, verdict("2 3 5 9", "", &reply.replace("GOOD", GOOD).replace("BAD", BAD)))
    });
    let wrong: Vec<_> = verdicts
        .filter(|it| it.1.reason != reason)
        .map(|(reply, it)| format!("{reply:?}: {it}"))
        .collect();
    assert!(wrong.is_empty(), "not {reason}:\n{}", wrong.join("\n"));
}

#[test]
fn each_kind_of_reply_gets_its_verdict() {
    for line in include_str!("../replies.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let hand = format!("{} = {}", case["cards"], case["target"]);
        let verdict =
            verdict(&hand, case["flags"].as_str().unwrap_or(""), case["answer"].as_str().unwrap());
        assert_eq!(verdict.is_correct(), case["expected"], "{line}: {verdict}");
    }
}
