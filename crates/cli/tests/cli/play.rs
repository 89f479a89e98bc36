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
