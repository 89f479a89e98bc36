//! Verdicts on answers as people and models write them.

use make24_expr::{Frac, read_cards};
use make24_game::{Faces, MAX_REPLY_BYTES, Puzzle, Reason, Verdict, check};
use make24_solver::Rules;

const GOOD: &str = "(9-5)*3*2";
const BAD: &str = "2+3+5+9";

fn judge(cards: &str, target: &str, rules: Rules, reply: &str) -> Verdict {
    let cards = read_cards(cards, Faces::Ranked).map(Result::unwrap);
    let puzzle = Puzzle::new(cards, target.parse::<Frac>().unwrap()).unwrap();
    check(reply, &puzzle.with_rules(rules), Faces::Ranked)
}

/// Judges replies for 2 3 5 9, in which `GOOD` and `BAD` stand for a right and a wrong answer.
fn expect(reason: Reason, replies: &[&str]) {
    for reply in replies {
        let text = reply.replace("GOOD", GOOD).replace("BAD", BAD);
        let verdict = judge("2 3 5 9", "24", Rules::CLASSIC, &text);
        assert_eq!(verdict.reason, reason, "{reply:?}: {}", verdict.message);
    }
}

#[test]
fn answers_that_other_scorers_get_wrong() {
    for line in include_str!("answers.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let (cards, target) =
            (case["cards"].to_string().replace('"', ""), case["target"].to_string());
        let verdict = judge(&cards, &target, Rules::CLASSIC, case["answer"].as_str().unwrap());
        assert_eq!(verdict.reason.name(), case["expected"], "{line}");
    }
}

#[test]
fn markup_around_the_answer_is_passed_over() {
    expect(
        Reason::Ok,
        &[
            "*GOOD*",
            "***GOOD***.",
            "__GOOD__",
            "`GOOD = 24`",
            "$$GOOD$$",
            r"\(GOOD = 24\).",
            r"\[ GOOD \]",
            r"\\(GOOD\\)",
            r"\(GOOD\) = \(24\)",
            "**GOOD** = **24**",
            "**$GOOD$**",
            "\"GOOD\"",
            "“GOOD”",
            "```python\nGOOD\n```",
            "\\[\nGOOD = 24\n\\]\n",
            "GOOD\n\n---\n",
            "<b>GOOD</b>",
            "GOOD ✅",
            "\\begin{align*}\nGOOD &= 24 \\\\\n\\end{align*}",
            "GOOD<|eot_id|><|endoftext|>",
            "GOOD</s>",
            "GOOD\n<｜end▁of▁sentence｜>",
            "* GOOD",
            "* **GOOD**",
            "> GOOD",
            "### GOOD",
            "1. GOOD",
            "\u{feff}GOOD\r\n",
        ],
    );
}

#[test]
fn words_around_the_answer_are_passed_over() {
    expect(
        Reason::Ok,
        &[
            "Answer: GOOD",
            "answer:GOOD",
            "**Answer:** GOOD",
            "**Answer**: **GOOD**",
            "**Final Answer: GOOD = 24**",
            "- Answer: GOOD",
            "* **Answer:** GOOD",
            "Answer：GOOD",
            "答案：GOOD。",
            "答案是GOOD",
            "The answer is GOOD.",
            "So, one way to make 24 is $GOOD$.",
            "Therefore, GOOD = 24",
            "Using 2, 3, 5 and 9: GOOD",
            "Answer: (9-5) : 1 = GOOD",
            "The expression GOOD equals 24.",
            "GOOD, which equals 24",
            "x = GOOD",
            "A = GOOD",
            "Answer = GOOD",
            "GOOD =",
            "GOOD = 24!",
            "Final Answer: The final answer is $GOOD$. I hope it is correct.",
            "Answer: [GOOD = 24]",
            r"\textbf{Answer:} GOOD",
            "GOOD = 24 (correct)",
            "GOOD = **24**, so we are done.",
            "GOOD = 24 (left: 24)",
            r"\boxed{\text{Answer: } GOOD}",
            r"\boxed{\text{GOOD = 24}}",
        ],
    );
}

#[test]
fn only_the_last_candidate_is_judged() {
    let replies = [
        "BAD\nGOOD",
        "Answer: BAD\nAnswer: GOOD\nBAD",
        "Answer:\n\n```\nGOOD\n```\nThat is all.",
        "4*6=24. Answer: GOOD\nLet me check the answer: BAD",
        "\\boxed{BAD} \\boxed {GOOD}\nAnswer: BAD",
        r"\boxed{\boxed{GOOD}}",
        r"\boxed{GOOD} or \boxed{BAD",
        "\\boxed{\nGOOD\n}",
        r"<answer>BAD</answer><ANSWER>GOOD</ANSWER>\boxed{BAD}",
        "<answer>BAD\nGOOD</answer>",
        "BAD <answer>GOOD",
        "In <answer> tags: <answer>GOOD</answer>, with <answer> before it",
        "<answer>GOOD</answer><think><answer>BAD</answer></think>",
        r"\boxed{BAD}</think>GOOD",
        r"GOOD<think>\boxed{BAD}",
        r"<think>a</think>GOOD<thinking>\boxed{BAD}</thinking>",
    ];
    expect(Reason::Ok, &replies);
    for reply in replies {
        let swapped = reply.replace("GOOD", BAD).replace("BAD", GOOD);
        expect(Reason::WrongValue, &[&swapped]);
    }
}

#[test]
fn a_line_of_guesses_earns_nothing() {
    expect(
        Reason::Syntax,
        &[
            "GOOD or BAD",
            "BAD or GOOD",
            "GOOD, BAD",
            "GOOD. Or BAD.",
            "GOOD; BAD",
            "GOOD = 24 or BAD = 24",
            "GOOD = 24, BAD",
            "First BAD, so GOOD",
            "A: BAD B: GOOD",
        ],
    );
    expect(Reason::WrongValue, &["GOOD = BAD", "BAD = GOOD = 24"]);
}

#[test]
fn a_bare_number_beside_the_answer_must_equal_it() {
    expect(
        Reason::Ok,
        &["GOOD = 4*6 = 24", "24 = 4*6 = GOOD", "GOOD == 24.0", "GOOD＝２４", "GOOD → 24"],
    );
    expect(
        Reason::WrongValue,
        &["25 = GOOD", "GOOD = 24 = 25", "GOOD = -24", "GOOD = 49/2", "GOOD = 25!", "BAD = 24"],
    );
    expect(Reason::WrongCards, &["24", "4*6 = 24", r"GOOD = \boxed{24}"]);
    assert_eq!(judge("100 25 4", "100", Rules::COUNTDOWN, "100 = 25*4").reason, Reason::Ok);
    assert_eq!(judge("100 25 4", "100", Rules::COUNTDOWN, "50*2 = 100").reason, Reason::WrongCards);
}

#[test]
fn what_is_not_an_answer_is_refused() {
    expect(
        Reason::NoAnswer,
        &[
            " \n",
            "I cannot solve this.",
            "<think>GOOD</think>",
            "<think>GOOD",
            "GOOD<answer> </answer>",
            r"GOOD \boxed{}",
            "GOOD\nAnswer:",
            "GOOD\nHope that helps!",
        ],
    );
    expect(
        Reason::Syntax,
        &[
            "GOOD*",
            "*GOOD",
            "GOOD**",
            "GOOD +",
            "(GOOD",
            "(9-5]*3*2",
            "((",
            "9 5 - 3 * 2 *",
            "not GOOD",
            "GOOD squared",
            "GOOD ≠ 24",
            "GOOD <= 24",
            "GOOD = 2 4",
            "GOOD # 1",
            r"\boxed{GOOD",
            "print(GOOD)",
        ],
    );
    expect(
        Reason::Operator,
        &[
            "-(5-9)*3*2",
            "- (5-9)*3*2",
            "(-5+9)*3*2",
            "(9+-5)*3*2",
            "+GOOD",
            "|5-9|*3*2",
            "abs(5-9)*3*2",
            "3^2+5+9",
            "3**2+5+9 = 23",
            "24 != GOOD",
            "GOOD!",
            "**9**2/3-5**",
            "9%5*3*2",
            r"\sqrt{9}*(5+3)",
        ],
    );
}

#[test]
fn the_rules_in_force_are_followed() {
    let mut plus_times = Rules::CLASSIC;
    plus_times.ops = "+*".parse().unwrap();
    let mut whole_plus_times = plus_times;
    whole_plus_times.fractions = false;
    for (cards, rules, reply, reason, message) in [
        (
            "7 2 4 10",
            Rules::WHOLE,
            "7/2*4+10",
            Reason::Rule,
            "7 / 2 makes 7/2, but a step may not make a fraction",
        ),
        (
            "3 5 26",
            Rules::WHOLE,
            "3-5+26",
            Reason::Rule,
            "3 - 5 makes -2, but a step may not make a negative number",
        ),
        (
            "3 3 24",
            Rules::COUNTDOWN,
            "3-3+24",
            Reason::Rule,
            "3 - 3 makes 0, but a step may not make zero",
        ),
        (
            "3 3 24",
            Rules::COUNTDOWN,
            "24/(3-3)",
            Reason::DivisionByZero,
            "this leads to 24 / 0, but nothing can be divided by zero",
        ),
        ("3 3 8 8", Rules::COUNTDOWN, "3*8", Reason::Ok, "this makes 24"),
        ("2 3 5 9", plus_times, GOOD, Reason::Operator, "- is not allowed in this game"),
        ("48 1/2", whole_plus_times, "1/2*48", Reason::Ok, "this makes 24"),
        ("-4 -6", Rules::WHOLE, "-4 × −6", Reason::Ok, "this makes 24"),
        (
            "-4 6",
            Rules::CLASSIC,
            "-4 * -6",
            Reason::Operator,
            "-6 is not a card, and a minus sign may only subtract",
        ),
        ("3 8 5", Rules::CLASSIC, "3*8", Reason::WrongCards, "the 5 is unused"),
        (
            "1 2 3 12",
            Rules::CLASSIC,
            "12+12",
            Reason::WrongCards,
            "the 12 is used too often, and the 1, 2 and 3 are unused",
        ),
        ("3 7", Rules::COUNTDOWN, "3*8", Reason::WrongCards, "there is no 8 to use"),
        (
            "3 8",
            Rules::CLASSIC,
            "3*(8",
            Reason::Syntax,
            r#"in "3*(8": the bracket "(" is never closed, at character 3"#,
        ),
    ] {
        let verdict = judge(cards, "24", rules, reply);
        assert_eq!((verdict.reason, verdict.message.as_str()), (reason, message), "{reply}");
    }
    assert!(check("K+Q+4", &Puzzle::new([10, 10, 4], 24).unwrap(), Faces::Ten).is_correct());
}

#[test]
fn hostile_replies_of_the_largest_size_get_a_verdict() {
    use Reason::*;
    // Work that grew with the square of these lengths would never end.
    for (piece, reason) in [
        ("(", TooLong),
        ("9", TooLong),
        ("1+", TooLong),
        ("1=", TooLong),
        ("=", TooLong),
        (r"\frac{", TooLong),
        (r"\boxed{", TooLong),
        ("<think>", NoAnswer),
        ("</think>", NoAnswer),
        ("<answer>", NoAnswer),
        ("a<think></think>", WrongCards),
        ("<", NoAnswer),
        ("<b>", NoAnswer),
        ("Answer:", NoAnswer),
        ("check the answer:", NoAnswer),
        ("*", NoAnswer),
        ("$ ", NoAnswer),
        ("\n", NoAnswer),
        (r"\(", NoAnswer),
    ] {
        let reply = piece.repeat(MAX_REPLY_BYTES / piece.len());
        assert_eq!(judge("2 3 5 9", "24", Rules::CLASSIC, &reply).reason, reason, "{piece}");
    }
    let padded = |length: usize| " ".repeat(length - GOOD.len()) + GOOD;
    assert!(judge("2 3 5 9", "24", Rules::CLASSIC, &padded(MAX_REPLY_BYTES)).is_correct());
    assert_eq!(
        judge("2 3 5 9", "24", Rules::CLASSIC, &padded(MAX_REPLY_BYTES + 1)).reason,
        TooLong
    );
}
