//! The fixed workloads and their goals.
//!
//! Where the fastest other program is not on crates.io, a time of the peer from the same run stands
//! in for it; `docs/performance.md` gives the reasoning behind each goal.

use std::time::Duration;

use crate::hands::{Dealer, every, puzzle, up_to};
use crate::job::{Call, Row};
use crate::peer::Peer;

pub const SOLVED: &str = "\"solvable\":true";
pub const UNSOLVABLE: &str = "\"solvable\":false";

pub fn rows(seed: u64) -> Vec<Row> {
    let (mut rows, mut dealer) = (Vec::new(), Dealer::new(seed));

    let four = every(4, 1..=13, 24);
    let peer = Peer::new(&four, Call::All);
    let name = "1. 1,820 hands, all solutions";
    rows.push(Row::library(name, four, Call::All, Some(3_017)).beside(&peer, Some(2.0)));
    rows.push(Row::command(name, "table --unordered", (SOLVED, 1_362)).beside(&peer, None));
    let table =
        Row::command("2. 28,561-row table, to a file", "table --output {output}", (SOLVED, 22_615));
    rows.push(table.beside(&peer, Some(0.5)));

    let mut one_each = |name, size, solvable, ratio| {
        let hands = every(size, 1..=13, 24);
        let peer = Peer::new(&hands, Call::One);
        let words = format!("table --unordered --size {size}");
        rows.push(Row::library(name, hands, Call::One, Some(solvable)).beside(&peer, Some(ratio)));
        rows.push(Row::command(name, &words, (SOLVED, solvable)).beside(&peer, Some(ratio)));
        peer
    };
    one_each("3. 6,188 five-card hands", 5, 6_104, 8.0);
    let six_cards = one_each("4. 18,564 six-card hands", 6, 18_554, 15.0);
    let eight =
        Row::command("125,970 eight-card hands", "table --unordered --size 8", (SOLVED, 125_969));
    rows.push(eight.beside(&six_cards, Some(1.0)).in_megabytes(256));

    for (size, solutions, ratio) in [(6, 690, 2.0), (7, 12_067, 4.0)] {
        let (name, hand) =
            (format!("5. 1..{size} to 24, all solutions"), vec![puzzle(1..=size, 24)]);
        let peer = Peer::new(&hand, Call::All);
        rows.push(Row::library(&name, hand, Call::All, Some(solutions)).beside(&peer, Some(ratio)));
    }

    let [seven, eight] =
        [(7, 1_413), (8, 7_187)].map(|it| Peer::new(&[puzzle(1..=it.0, it.1)], Call::One));
    let proof = |name, size, target| {
        Row::command(
            name,
            &format!("solve {} --target {target} --json", up_to(size)),
            (UNSOLVABLE, 1),
        )
    };
    rows.push(proof("6. 1..7 cannot make 1,413", 7, 1_413).beside(&seven, Some(20.0)));
    rows.push(
        proof("7. 1..8 cannot make 7,187", 8, 7_187).beside(&eight, Some(60.0)).in_megabytes(256),
    );
    rows.push(
        proof("8. 1..9 cannot make 38,103", 9, 38_103)
            .beside(&eight, Some(5.0))
            .in_megabytes(1_000),
    );

    let words = "table --rules countdown --unordered --targets 101..999 --summary";
    rows.push(
        Row::command("9. Countdown table", words, ("10858746", 1)).beside(&six_cards, Some(1.0)),
    );

    for (size, ratio) in [(4, 1.0), (7, 2.0)] {
        let (name, hands) =
            (format!("10. 1,000 cold calls, {size} cards"), dealer.hands(size, 1..=13, 24));
        let peer = Peer::new(&hands, Call::Cold);
        rows.push(Row::library(&name, hands, Call::Cold, None).beside(&peer, Some(ratio)));
    }
    let games = (0..1_000).map(|_| dealer.countdown()).collect();
    let cold =
        Row::library("11. 1,000 cold Countdown games", games, Call::ColdClosest, Some(1_000));
    rows.push(cold.beside(&six_cards, Some(14.0)));

    let answers = Box::new(move |out: &mut dyn std::io::Write| {
        let mut dealer = Dealer::new(seed);
        (0..1_000_000).try_for_each(|row| {
            let [a, b, c, d] = [(); 4].map(|()| dealer.number(1..=13));
            let target = (a + b) * c - d + row % 2;
            writeln!(out, r#"{{"cards":[{d},{c},{b},{a}],"target":{target},"answer":"({a} + {b}) * {c} - {d}"}}"#)
        })
    });
    let check =
        Row::batch("Check a million answers", "check", answers, ("\"correct\":true", 500_000));
    rows.push(check.within(Duration::from_secs(1)));
    let words = format!("generate --count 50000 --seed {seed} --values 1..30 --targets 10..100");
    let generate =
        Row::command("13. Generate 50,000 rated puzzles", &words, ("\"difficulty\"", 50_000));
    rows.push(generate.within(Duration::from_secs(1)));
    rows
}
