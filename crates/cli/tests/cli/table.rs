//! `table`: its counts, its formats and its shards.

use std::collections::HashMap;

use crate::common::make24;
use make24_expr::{Expr, Frac};
use serde_json::{Value, json};

fn table(flags: &str) -> String {
    make24(&format!("table {flags}")).exits(0).stdout
}

fn rows(flags: &str) -> Vec<Value> {
    make24(&format!("table --format jsonl {flags}")).exits(0).rows()
}

fn cards(row: &Value) -> Vec<i64> {
    serde_json::from_value(row["cards"].clone()).unwrap()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

#[test]
fn the_default_table_is_complete_and_every_solution_is_right() {
    let text = table("");
    assert_eq!(text.lines().count(), 28_561 + 2);
    let table: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(table["format"], 1);
    assert_eq!(table["summary"], json!({"hands": 28_561, "solvable": 22_615}));
    let hands = table["hands"].as_array().unwrap();
    assert!(hands.iter().map(cards).is_sorted_by(|a, b| a < b));
    assert_eq!(hands.iter().filter(|row| row["solvable"] == true).count(), 22_615);
    for row in hands {
        let solutions = row["solutions"].as_array().unwrap();
        assert_eq!(row["count"], solutions.len());
        assert_eq!(row["solvable"], !solutions.is_empty());
        for solution in solutions {
            let solution: Expr = solution.as_str().unwrap().parse().unwrap();
            assert_eq!(solution.eval(), Ok(24.into()));
            let dealt = cards(row).into_iter().map(Frac::from);
            assert_eq!(sorted(solution.numbers().cloned()), sorted(dealt));
        }
    }
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_engine() {
    let expected = table("--threads 1");
    for flags in ["--threads 2", "--threads 7", "--engine rpn"] {
        assert!(table(flags) == expected, "{flags}");
    }
    for flags in ["--size 5 --unordered --format csv", "--values 1..7 --targets 1..50"] {
        assert!(table(&format!("{flags} --threads 1")) == table(&format!("{flags} --threads 5")));
    }
}

#[test]
fn summaries_match_the_known_counts() {
    for (flags, hands, solvable) in [
        ("", 28_561, 22_615),
        ("--unordered", 1_820, 1_362),
        ("--unordered --values 1-10", 715, 566),
        ("--unordered --rules whole", 1_820, 1_346),
        ("--unordered --rules whole --values 1..=10", 715, 556),
        ("--unordered --rules whole --values A..9", 495, 397),
        ("--unordered --rules make10", 715, 552),
        ("--unordered --size 5", 6_188, 6_104),
        ("--unordered --size 6", 18_564, 18_554),
        ("--unordered --targets 24", 1_820, 1_362),
    ] {
        let summary = make24(&format!("table --summary {flags}")).exits(0).json();
        assert_eq!(summary, json!({"hands": hands, "solvable": solvable}), "{flags}");
    }
}

#[test]
fn unordered_rows_add_up_to_the_known_totals() {
    let total = |rows: &[Value], field: &str| -> u64 {
        rows.iter().map(|row| row[field].as_u64().unwrap()).sum()
    };
    let levels = [("tree", 53_282), ("commutative", 16_583), ("algebraic", 4_078)];
    for (level, count) in levels {
        assert_eq!(total(&rows(&format!("--unordered --distinct {level}")), "count"), count);
    }
    let rows = rows("--unordered");
    assert_eq!((total(&rows, "count"), total(&rows, "orderings")), (3_017, 28_561));
    assert_eq!(rows.iter().filter(|row| row["needs_fractions"] == true).count(), 16);
}

#[test]
fn an_ordered_row_is_what_solve_says_of_its_hand() {
    let flags = "--closest --no-negatives --target 7 --all --notation latex";
    let table = table(&format!("--size 3 --values -2..2,1/2,9 --format jsonl {flags}"));
    assert_eq!(table.lines().count(), 343);
    assert_eq!(
        crate::common::piped(&format!("solve --input - {flags}"), &table).exits(0).stdout,
        table
    );
}

#[test]
fn a_summary_alone_is_the_summary_of_the_rows() {
    for flags in [
        "--values 1..6 --copies 2",
        "--values 1..6 --shard 2/3",
        "--values 1..6 --size 3 --targets -5..30",
        "--rules countdown --size 3 --unordered",
        "--rules krypto --size 2",
    ] {
        let whole = make24(&format!("table {flags}")).exits(0).json();
        let summary = make24(&format!("table --summary {flags}")).exits(0).json();
        assert_eq!(summary, whole["summary"], "{flags}");
        assert_eq!(summary["hands"], whole["hands"].as_array().unwrap().len());
    }
}

#[test]
fn targets_agree_with_one_table_for_each() {
    let mut expected = HashMap::<_, Vec<i64>>::new();
    for target in 8..=16 {
        for row in rows(&format!("--size 3 --values 1..6 --detail solvable --target {target}")) {
            expected
                .entry(cards(&row))
                .or_default()
                .extend((row["solvable"] == true).then_some(target));
        }
    }
    for row in rows("--size 3 --values 1..6 --targets 8..16") {
        assert_eq!(
            row,
            json!({"cards": cards(&row), "targets": "8..16", "reachable": expected[&cards(&row)]})
        );
    }
}

#[test]
fn shards_concatenate_to_the_whole() {
    for deck in ["--values 1..5", "--values 1..6 --copies 2 --unordered", "--values 4,6 --size 2"] {
        let shard = |number| table(&format!("{deck} --format jsonl --shard {number}/7"));
        assert_eq!(
            (1..=7).map(shard).collect::<String>(),
            table(&format!("{deck} --format jsonl"))
        );
    }
    let empty = make24("table --values 4 --shard 1/2").exits(0).json();
    assert_eq!((&empty["hands"], &empty["shard"]), (&json!([]), &json!("1/2")));
    // The last rows of a table that is far past the limit.
    let last = rows(
        "--values 1..100000 --detail solvable --shard 10000000000000000000/10000000000000000000",
    );
    assert_eq!((last.len(), cards(&last[9])), (10, vec![100_000; 4]));
}

#[test]
fn the_default_detail_follows_the_size() {
    assert_eq!(rows("--values 6 --size 4")[0]["count"], 2);
    let five = &rows("--values 6 --size 5")[0];
    assert_eq!((five.get("count"), five["solutions"].is_array()), (None, true));
}

#[test]
fn csv_cells_stay_text_in_a_spreadsheet() {
    let csv = table("--size 2 --values 3,8 --copies 1 --target 8/3 --format csv --closest");
    let header =
        "cards,target,solvable,count,needs_fractions,solutions,closest_value,closest_solution";
    let answer = " 8/3,true,1,true, 8 / 3,,";
    assert_eq!(csv, format!("{header}\n3 8,{answer}\n8 3,{answer}\n"));
    let csv = table("--size 1 --values -5,1234567890123456 --detail solvable --format csv");
    assert_eq!(csv, "cards,target,solvable\n-5,24,false\n 1234567890123456,24,false\n");
}

#[test]
fn a_row_that_gives_up_is_marked_and_counted() {
    let deck = "--values 1009..1020 --copies 1 --size 12 --unordered";
    let run = make24(&format!("table {deck} --target 123456789012345678901 --timeout 0.05"));
    let table = run.exits(3).json();
    assert_eq!(table["hands"][0]["solvable"], json!(null));
    assert_eq!(table["summary"], json!({"hands": 1, "solvable": 0, "gave_up": 1}));
}

#[test]
fn format_1_is_still_written_as_it_was() {
    // Only the spelling of solutions has changed.
    let unspelled = |text: &str| -> Vec<String> {
        let line = |line: &str| match line.split_once("\"solutions\":[") {
            Some((start, rest)) => format!("{start}{}", &rest[rest.find(']').unwrap()..]),
            None => line.to_owned(),
        };
        text.split('\n').map(line).collect()
    };
    let old = include_str!("../fixtures/table-format-1.json");
    assert_eq!(unspelled(&table("--values 1,3,8 --unordered")), unspelled(old));
}

#[test]
fn bad_decks_and_limits_are_refused_at_once() {
    for (flags, cause) in [
        ("--size 8", "100 million"),
        ("--size 20 --values 1..1000000 --shard 1/1000", "100 million"),
        ("--values 1..99999999999999999999", "100 million"),
        ("--size 21", "20 cards"),
        ("--size 0", "at least one card"),
        ("--values 13..1", "13..1"),
        ("--values 1..x", "\"x\""),
        ("--values 1..5,3", "3 twice"),
        ("--values 1..3 --copies 1", "too few"),
        ("--copies 0", "too few"),
        ("--shard 0/4", "from 1 to N"),
        ("--shard 5/4", "from 1 to N"),
        ("--rules countdown --rate", "one target"),
        ("--targets 1..9 --detail one", "one target"),
        ("--format xml", "json, jsonl, csv"),
        ("--target 1 --targets 1..2", "--targets"),
    ] {
        make24(&format!("table {flags}")).refuses(cause);
    }
}
