//! Cards as people type them.

use make24_expr::{CardProblem, Faces, read_card, read_cards, read_number};

fn hand(line: &str, faces: Faces) -> Result<String, String> {
    let cards = read_cards(line, faces).map(|card| card.map(|card| card.to_string()));
    cards.collect::<Result<Vec<_>, _>>().map(|cards| cards.join(" ")).map_err(|it| it.to_string())
}

#[test]
fn every_spelling_is_read() {
    for (line, expected) in [
        ("3 3 8 8", "3 3 8 8"),
        (" 3,3, 8\t8 ,\r\n", "3 3 8 8"),
        ("\u{feff}[3; 03; +8; 8.0]\u{200b}", "3 3 8 8"),
        ("３，３、８\u{3000}Ｋ", "3 3 8 13"),
        ("a J q K t", "1 11 12 13 10"),
        ("Q♠ ♥️10 10h AS Td c7", "12 10 10 1 10 7"),
        ("−4 –4 (-4) －４", "-4 -4 -4 -4"),
        ("1/2 0.5 .5 2/4 ½ -⅚ １／２ 0.1", "1/2 1/2 1/2 1/2 1/2 -5/6 1/2 1/10"),
        ("25,100,9999999999999999999999", "25 100 9999999999999999999999"),
        ("", ""),
    ] {
        assert_eq!(hand(line, Faces::Ranked).as_deref(), Ok(expected), "{line}");
    }
    assert_eq!(hand("A J Q♦ k 13", Faces::Ten).as_deref(), Ok("1 10 10 10 13"));
}

#[test]
fn an_error_names_the_card_and_a_fix() {
    for (line, expected) in [
        ("3 1O 8", r#""1O": did you mean 10?"#),
        ("l2", r#""l2": did you mean 12?"#),
        ("queen", r#""queen": did you mean Q?"#),
        ("AKQ3", r#""AKQ3": did you mean A K Q 3?"#),
        ("3-3-8-10", r#""3-3-8-10": did you mean 3 3 8 10?"#),
        ("5 1,000", r#""1,000": did you mean 1000?"#),
        ("1/0", r#""1/0": the denominator is zero"#),
        ("1e5", r#""1e5": write a number such as 7, -4, 1/2 or 1.5, or one of A J Q K T"#),
    ] {
        assert_eq!(hand(line, Faces::Ranked), Err(format!("cannot read card {expected}")));
    }
    for text in ["", "-", ".", "h", "♠", "--4", "1/2/3", "1/-2", "1.5h", "-Q", "NaN", "3 4"] {
        assert!(read_card(text, Faces::Ranked).is_err(), "{text}");
    }
    assert_eq!(read_number("K").unwrap_err().problem(), &CardProblem::NotANumber);
}

#[test]
fn the_digit_limit_is_exact() {
    for pattern in ["#", "-#", "1/#", "#/#", "0.#"] {
        let read = |digits| read_number(&pattern.replace('#', &"7".repeat(digits)));
        assert!(read(100).is_ok(), "{pattern}");
        for digits in [101, 4_000_000] {
            assert_eq!(read(digits).unwrap_err().problem(), &CardProblem::TooManyDigits);
        }
    }
}
