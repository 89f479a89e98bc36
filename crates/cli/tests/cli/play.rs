//! `make24 play`.

use crate::common::{make24, piped};

#[test]
fn play_checks_answers_gives_hints_and_keeps_score() {
    let flags = "--seed 5 --difficulty medium --count 3";
    let rows = make24(&format!("generate {flags}")).rows();
    let answer = |round: usize| rows[round]["solutions"][0].as_str().unwrap();
    let input = format!("24\n\n{}\r\nHINT\n{}\nskip\nnever read\n", answer(0), answer(1));
    let game = piped(&format!("play {flags}"), input).exits(0).stdout;
    let said = |words: &str| game.matches(words).count();
    assert_eq!((said("(medium): make 24"), said("Not yet: "), said("Hint: ")), (3, 1, 1), "{game}");
    assert_eq!((said("60 points, 60 in all"), said("40 points, 100 in all")), (1, 1), "{game}");
    assert_eq!(said(&format!("One way: {} = 24", answer(2))), 1, "{game}");
    assert!(said("Solved 2 of 3") == 1 && game.ends_with("Score: 100.\n"), "{game}");
}

#[test]
fn play_ends_cleanly_whatever_the_input() {
    let long = vec![b'('; 5 << 20];
    for (input, refusals) in [(&b""[..], 0), (b"quit\n1\n", 0), (b"\xff\xfe", 1), (&long, 1)] {
        let game = piped("play", input).exits(0).stdout;
        assert_eq!(game.matches("Not yet: ").count(), refusals, "{game}");
        assert!(game.contains("Solved 0 of 0"), "{game}");
    }
    assert!(make24("play --values 6").exits(0).stdout.contains("Hand 1 of 1 "));
    make24("play --values 1").refuses("only 0 exist");
}

/// The output of one hand, from its heading on.
fn one_hand(flags: &str, input: &str) -> Vec<String> {
    let game = piped(&format!("play --seed 1 --rounds 1 {flags}"), input).exits(0).stdout;
    let (_, hand) = game.split_once("\n\n").unwrap();
    hand.lines().filter(|line| !line.is_empty()).map(String::from).collect()
}

#[test]
fn play_takes_one_move_at_a_time_and_undoes_them() {
    let input = "undo\n6 * 6\nhint\nundo\n6+6=12\n6 + 6 = 13\n12 * 6 - 6\nu\nu\n6 + 6; 12 + 12\n";
    let lines = one_hand("--values 6", input);
    let expected = [
        "Hand 1 of 1 (easy): make 24 from 6 6 6 6",
        "There is no step to undo.",
        "6 * 6 = 36 (left: 6 6 36)",
        "Hint: just add and subtract",
        "Back to 6 6 6 6",
        "6 + 6 = 12 (left: 6 6 12)",
        "Not yet: this makes 12, not 13",
        "12 * 6 = 72 (left: 6 72)",
        "72 - 6 = 66 (left: 66)",
        "No move is left: type undo.",
        "Back to 6 72",
        "Back to 6 6 12",
    ];
    assert_eq!(lines[..expected.len()], expected);
    assert!(lines[expected.len()].ends_with("20 points, 20 in all."), "{lines:?}");
}

#[test]
fn play_speaks_chinese() {
    let lines = one_hand("--values 6 --lang zh", "6×6\n撤销\n提示\n无解\n跳过\n");
    let expected = [
        "第 1/1 题（简单）：用 6 6 6 6 算出 24",
        "6 * 6 = 36（剩下：6 6 36）",
        "退回到 6 6 6 6",
        "提示：只用加法就行",
        "还不对：这道题有解",
        "一种解法：6 + 6 + 6 + 6 = 24",
    ];
    assert_eq!(lines[..expected.len()], expected);
}

#[test]
fn play_with_unsolvable_hands_shows_no_level() {
    let game = piped("play --rounds 4 --unsolvable 0.5", "no solution\n".repeat(4) + "quit")
        .exits(0)
        .stdout;
    assert!(game.contains("type no solution") && game.contains("Hand 1 of 4: make"), "{game}");

    let lines = one_hand("--values 1 --unsolvable 1", "no solution\n");
    assert!(lines[1].ends_with("90 points, 90 in all."), "{lines:?}");
    assert_eq!(one_hand("--values 1 --unsolvable 1", "skip\n")[1], "This hand has no solution.");
}

#[test]
fn countdown_play_scores_a_near_value() {
    let flags = "--rules countdown --values 100x1,7x1,6x1,10x1,1x1,2x1 --target 705";
    for (input, score) in [
        ("100*7+6-1\n", 10),
        ("100*7+2\ndone\n", 7),
        ("100*7-1\n", 5),
        ("100*7+10\n100*7+6\nskip\n", 7),
        ("100*6\ndone\n", 0),
    ] {
        let lines = one_hand(flags, input);
        assert!(lines.last().unwrap().ends_with(&format!("Score: {score}.")), "{lines:?}");
    }
    let offer = "702 is 3 away. Type done for 7 points, or try again.".to_owned();
    assert!(one_hand(flags, "100*7+2\n").contains(&offer));
}
