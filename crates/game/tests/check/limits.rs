//! Replies at and past the limits.

use make24_game::{Faces, MAX_REPLY_BYTES, Reason, Solver, judge};

use crate::{GOOD, question, verdict};

#[test]
fn hostile_replies_of_the_largest_size_get_a_verdict() {
    use Reason::*;
    // Work that grew with the square of these lengths would never end.
    for (piece, reason) in [
        ("(", TooLong),
        ("9", TooLong),
        ("1+", TooLong),
        ("1=", TooLong),
        ("=", NoAnswer),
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
        assert_eq!(verdict("2 3 5 9", "", &reply).reason, reason, "{piece}");
    }
    let padded = |length: usize| " ".repeat(length - GOOD.len()) + GOOD;
    assert!(verdict("2 3 5 9", "", &padded(MAX_REPLY_BYTES)).is_correct());
    assert_eq!(verdict("2 3 5 9", "", &padded(MAX_REPLY_BYTES + 1)).reason, TooLong);
}

#[test]
fn long_replies_are_read_in_one_pass_under_every_option() {
    for piece in [
        "1+1,",
        "9*3=27 (left: 2 5 27)\n",
        "9*3=27\n27-5=22\n",
        "=1\n",
        "1 is ",
        "not a ",
        "no. ",
        "x ",
        "(a)",
        "**a ",
        "#### a ",
        "{\"a\":",
        "the answer ",
        "**Answer**\n",
        "<answer></answer>",
        r"\boxed{}",
        r"\boxed{1} ",
        "Assistant:",
        "\nUser:",
        "[/INST]",
        "left: 1/2, ",
        "- ",
        "1,000,",
    ] {
        let reply = piece.repeat(MAX_REPLY_BYTES / 8 / piece.len());
        for flags in ["", "strict", "steps", "backtracking"] {
            assert!(!verdict("2 3 5 9", flags, &reply).is_correct(), "{piece}");
        }
    }
}

#[test]
fn huge_numbers_are_refused_before_they_are_worked_out() {
    let thousand = "!".repeat(1_000);
    for (hand, reply, reason) in [
        ("9 9 9 9", "9^9^9^9", Reason::Rule),
        ("99", "(99!)!", Reason::Rule),
        ("4", &format!("4{thousand}"), Reason::TooLong),
        ("2 12", &format!("12*2{thousand}"), Reason::TooLong),
        ("3 8", "3*8 = 9^9^9^9", Reason::Rule),
        ("3 8", &format!("3*8 = {}1", "99!*".repeat(1_000)), Reason::TooLong),
    ] {
        assert_eq!(verdict(hand, "powers factorials", reply).reason, reason, "{reply}");
        for flags in ["", "powers factorials steps"] {
            assert!(!verdict(hand, flags, reply).is_correct());
        }
    }
}

#[test]
fn steps_that_fit_too_many_positions_are_refused() {
    let cards: Vec<_> = (1..=20).map(|card| card.to_string()).collect();
    let pairs = (1..=20).flat_map(|a| (1..a).map(move |b| format!("{a}*{b}\n")));
    let ((puzzle, options), reply) =
        (question(&cards.join(" "), "backtracking"), pairs.collect::<String>());
    let verdict =
        judge(&mut Solver::new(), &reply, &puzzle, Faces::Ranked, Some(false), options).unwrap();
    assert_eq!(verdict.reason, Reason::TooLong);
}
