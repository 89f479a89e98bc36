//! Paths that the peer lacks, timed so that a slow one shows.

use crate::hands::{Dealer, up_to};
use crate::job::{Input, Row};
use crate::workloads::{SOLVED, UNSOLVABLE};

const RECORD: &str = "\"cards\"";
/// For n from 4 on, the least whole number that the cards 1..n cannot make, even in part.
const FIRST_GAPS: [u32; 7] = [29, 76, 284, 1_413, 7_187, 38_103, 231_051];

pub fn rows(seed: u64) -> Vec<Row> {
    let (mut rows, dealer) = (Vec::new(), &mut Dealer::new(seed));
    for digits in [2, 10, 100] {
        let (seven, five) = (dealer.words(7, digits), dealer.words(5, digits));
        let name = |job| format!("{job}, {digits} digits");
        let words = format!("solve {seven} --target 9973/1009 --json");
        rows.push(Row::command(&name("Search seven cards"), &words, (RECORD, 1)));
        rows.push(Row::command(
            &name("Reach of five cards"),
            &format!("reach {five} --json"),
            (RECORD, 1),
        ));
        let words = format!("solve {five} --target 9973/1009 --closest --json");
        rows.push(Row::command(&name("Closest of five cards"), &words, (RECORD, 1)));
        let hands = lines(seed, 100_000, move |dealer| dealer.words(4, digits));
        rows.push(Row::batch(&name("100,000 hands of four"), "solve", hands, (RECORD, 100_000)));
    }
    let rules = [
        "--rules whole",
        "--no-fractions",
        "--no-negatives",
        "--any-subset",
        "--ops +-*",
        "--ops -/",
    ];
    for flags in rules.into_iter().chain(["--target -24", "--target 0"]) {
        let words = format!("table --unordered --size 6 {flags}");
        rows.push(Row::command(&format!("Six-card table, `{flags}`"), &words, (RECORD, 18_564)));
    }
    let small = |size| {
        move |it: &mut Dealer| {
            (0..size).map(|_| it.number(1..=13).to_string()).collect::<Vec<_>>().join(" ")
        }
    };
    rows.extend([
        Row::command(
            "Four-card table, targets 1..100",
            "table --unordered --targets 1..100",
            (RECORD, 1_820),
        ),
        Row::command(
            "Five-card table, all solutions",
            "table --unordered --size 5 --detail all",
            (SOLVED, 6_104),
        ),
        Row::command(
            "Closest to 7,187 from 1..8",
            &format!("solve {} --target 7187 --closest --json", up_to(8)),
            ("\"closest\"", 1),
        ),
        Row::command(
            "Six-card table, CSV",
            "table --unordered --size 6 --format csv",
            (",true,", 18_554),
        ),
        Row::command(
            "Six-card table, Parquet",
            "table --unordered --size 6 --format parquet",
            ("PAR1", 2),
        ),
        Row::command(
            "Four-card table, all solutions with powers",
            "table --unordered --powers",
            (SOLVED, 1_416),
        ),
        Row::command(
            "Four-card table, all solutions in order",
            "table --in-order --values 1..9 --target 10",
            (SOLVED, 4_452),
        ),
        Row::command(
            "10,000 chats with traces",
            "generate -n 10000 --values 1..30 --targets 10..100 --trace --format chat",
            ("\"completion\"", 10_000),
        ),
        Row::batch(
            "Moves of 100,000 hands of four",
            "moves",
            lines(seed, 100_000, small(4)),
            (RECORD, 100_000),
        ),
        Row::batch(
            "Hints for 100,000 hands of four",
            "hint",
            lines(seed, 100_000, small(4)),
            (RECORD, 100_000),
        ),
        Row::batch(
            "A million hands of four",
            "solve",
            lines(seed, 1_000_000, small(4)),
            (RECORD, 1_000_000),
        ),
        Row::batch(
            "10,000 hands of twenty",
            "solve",
            lines(seed, 10_000, small(20)),
            (SOLVED, 10_000),
        ),
    ]);
    rows
}

/// The same questions of the cards 1..n, as n grows.
pub fn growth() -> Vec<Row> {
    let jobs = [
        ("One solution", "solve", "", 10, SOLVED),
        ("Ten simplest", "solve", " --all --limit 10", 10, SOLVED),
        ("Proof of none", "solve", " --target {gap}", 10, UNSOLVABLE),
        ("All solutions", "solve", " --all", 8, SOLVED),
        ("Reach", "reach", "", 8, RECORD),
    ];
    let mut rows = Vec::new();
    for (name, command, flags, most, expected) in jobs {
        for (size, gap) in (4..=most).zip(FIRST_GAPS) {
            let flags = flags.replace("{gap}", &gap.to_string());
            let words = format!("{command} {} --json{flags}", up_to(size));
            rows.push(Row::command(&format!("{name}, {size} cards"), &words, (expected, 1)));
        }
    }
    rows
}

fn lines(seed: u64, count: usize, line: impl Fn(&mut Dealer) -> String + 'static) -> Input {
    Box::new(move |out| {
        let mut dealer = Dealer::new(seed);
        (0..count).try_for_each(|_| writeln!(out, "{}", line(&mut dealer)))
    })
}
