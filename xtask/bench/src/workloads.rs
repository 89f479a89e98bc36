//! The fixed jobs, each with the speed that it must keep.
//!
//! A job that the peer cannot do is measured in yardsticks: the peer's time for one solution of
//! each six-card hand, in the same run.

use crate::hands::{Dealer, every, puzzle, up_to};
use crate::job::{Call, Row};
use crate::peer::Peer;

pub const SOLVED: &str = "\"solvable\":true";
pub const UNSOLVABLE: &str = "\"solvable\":false";

pub fn rows(seed: u64) -> Vec<Row> {
    let (mut rows, mut dealer) = (Vec::new(), Dealer::new(seed));

    let four = every(4, 1..=13, 24);
    let (peer, name) = (Peer::new(&four, Call::All), "1,820 hands, all solutions");
    rows.push(Row::library(name, four, Call::All, Some(3_017)).beside(&peer, Some(5.0)));
    rows.push(Row::command(name, "table --unordered", (SOLVED, 1_362)).beside(&peer, Some(3.5)));
    rows.push(Row::command("The 28,561-row table", "table --output {output}", (SOLVED, 22_615)));

    let mut one_each = |name, size, solvable, ratio| {
        let peer = Peer::new(&every(size, 1..=13, 24), Call::One);
        let words = format!("table --unordered --size {size}");
        rows.push(Row::command(name, &words, (SOLVED, solvable)).beside(&peer, Some(ratio)));
        peer
    };
    one_each("6,188 five-card hands, one solution each", 5, 6_104, 20.0);
    let yardstick = one_each("18,564 six-card hands, one solution each", 6, 18_554, 40.0);

    for (name, cards, solutions, ratio) in [
        ("All solutions of 1..7", [1, 2, 3, 4, 5, 6, 7], Some(12_067), 8.0),
        ("All solutions of 1 1 1 2 2 6 6", [1, 1, 1, 2, 2, 6, 6], None, 4.0),
    ] {
        let hand = vec![puzzle(cards, 24)];
        let peer = Peer::new(&hand, Call::All);
        rows.push(Row::library(name, hand, Call::All, solutions).beside(&peer, Some(ratio)));
    }
    for (name, size, most, target, ratio) in [
        ("1,000 cold calls, four of 1..9 to 10", 4, 9, 10, 1.5),
        ("1,000 cold calls, four of 1..13 to 24", 4, 13, 24, 1.5),
        ("1,000 cold calls, seven of 1..13 to 24", 7, 13, 24, 2.0),
    ] {
        let hands = dealer.hands(size, 1..=most, target);
        let peer = Peer::new(&hands, Call::Cold);
        rows.push(Row::library(name, hands, Call::Cold, None).beside(&peer, Some(ratio)));
    }

    let miss = |size, target| format!("solve {} --target {target} --json", up_to(size));
    let eight = Peer::new(&[puzzle(1..=8, 7_187)], Call::One);
    let proof = Row::command("1..8 cannot make 7,187", &miss(8, 7_187), (UNSOLVABLE, 1));
    rows.push(proof.beside(&eight, Some(350.0)).in_megabytes(256));

    let answers = Box::new(move |out: &mut dyn std::io::Write| {
        let mut dealer = Dealer::new(seed);
        (0..1_000_000).try_for_each(|row| {
            let [a, b, c, d] = [(); 4].map(|()| dealer.number(1..=13));
            let target = (a + b) * c - d + row % 2;
            writeln!(out, r#"{{"cards":[{d},{c},{b},{a}],"target":{target},"answer":"({a} + {b}) * {c} - {d}"}}"#)
        })
    });
    let games = (0..1_000).map(|_| dealer.countdown()).collect();
    let (nine, rated) = (up_to(9), "\"difficulty\"");
    let command = |name, words: String, expected| Row::command(name, &words, expected);
    let summary = |flags| format!("table --unordered --summary {flags}");
    let measured = [
        (command("1..9 cannot make 38,103", miss(9, 38_103), (UNSOLVABLE, 1)), 0.3),
        (
            command("1..10 cannot make 231,051", miss(10, 231_051), (UNSOLVABLE, 1))
                .in_megabytes(512),
            3.0,
        ),
        (
            command(
                "125,970 eight-card hands",
                "table --unordered --size 8".into(),
                (SOLVED, 125_969),
            )
            .in_megabytes(256),
            1.0,
        ),
        (
            command("The Countdown table's totals", summary("--rules countdown"), ("10858746", 1)),
            0.25,
        ),
        (Row::library("1,000 cold Countdown games", games, Call::ColdClosest, Some(1_000)), 0.07),
        (
            command(
                "Generate 100,000 of 1..99 to 10..100",
                format!("generate -n 100000 --seed {seed} --values 1..99 --targets 10..100"),
                (rated, 100_000),
            ),
            1.3,
        ),
        (
            command(
                "Generate 20,000 of Countdown",
                format!("generate -n 20000 --seed {seed} --rules countdown"),
                (rated, 20_000),
            ),
            2.5,
        ),
        (command("Every value of 1..8", format!("reach {}", up_to(8)), ("\n40320\n", 1)), 2.5),
        (
            command(
                "Which of 1..40,000 any of 1..9 make",
                format!("reach {nine} --any-subset --targets 1..40000"),
                ("\n38102\n38104\n", 1),
            ),
            4.0,
        ),
        (
            command(
                "The closest to 38,103 from 1..9",
                miss(9, 38_103) + " --closest",
                ("\"closest\"", 1),
            ),
            4.0,
        ),
        (
            Row::batch("Check a million answers", "check", answers, ("\"correct\":true", 500_000)),
            1.0,
        ),
        (
            command(
                "Project Euler 259",
                format!("reach {nine} --in-order --join --targets 1..999999999"),
                ("\n", 72_585),
            ),
            0.35,
        ),
        (
            command(
                "Which of 1,820 hands are solvable with powers",
                summary("--powers"),
                (":1416}", 1),
            ),
            0.007,
        ),
        (
            command(
                "The same with factorials and roots too",
                summary("--powers --factorials --roots"),
                (":1807}", 1),
            ),
            0.02,
        ),
        (
            command(
                "Which of 1..10,000 any of 1..7 make with powers",
                format!("reach {} --powers --any-subset --targets 1..10000", up_to(7)),
                ("\n9433\n9435\n", 1),
            ),
            2.0,
        ),
    ];
    rows.extend(measured.map(|(row, most)| row.within(most, &yardstick)));
    rows
}
