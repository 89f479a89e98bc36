//! `make24 generate` and `--rate`.

use std::fs;

use crate::common::{command, make24, piped, run};
use serde_json::{Value, json};

const FIXTURE: &str = "tests/fixtures/set-format-1.json";

fn hand(row: &Value) -> Vec<i64> {
    let mut cards: Vec<i64> = serde_json::from_value(row["cards"].clone()).unwrap();
    cards.sort_unstable();
    cards
}

#[test]
fn a_seed_still_gives_the_set_that_it_gave_in_format_1() {
    let set = make24("generate -n 6 --seed 24 --unsolvable 1/3 --split test --format json");
    let [mut now, mut then] =
        [set.exits(0).json(), serde_json::from_slice(&fs::read(FIXTURE).unwrap()).unwrap()];
    // The spelling of solutions and the wording of reasons may change.
    for row in
        [&mut now, &mut then].into_iter().flat_map(|set| set["hands"].as_array_mut().unwrap())
    {
        row["solutions"].take();
        row.pointer_mut("/difficulty/reasons").map(Value::take);
    }
    assert_eq!(now, then);
}

#[test]
fn a_row_is_the_rated_record_of_solve_with_an_id() {
    let set = make24("generate --count 30 --targets 20..30 --unsolvable 20%").exits(0);
    assert_eq!(piped("solve --input - --all --rate", &set.stdout).exits(0).stdout, set.stdout);
    assert!(set.rows().iter().map(|row| row["id"].as_u64().unwrap()).eq(0..30));
    assert_eq!(set.rows().iter().filter(|row| row["difficulty"].is_null()).count(), 6);
}

#[test]
fn a_table_rates_each_order_of_a_hand_as_solve_does() {
    let rows = make24("table --values 3,8 --rate --format jsonl").exits(0).rows();
    let expected = &make24("3 3 8 8 --rate --json").json()["difficulty"];
    assert_eq!(expected["level"], "expert");
    let same =
        rows.iter().filter(|row| hand(row) == [3, 3, 8, 8] && row["difficulty"] == *expected);
    assert_eq!(same.count(), 6);
    assert_eq!(make24("1 1 1 1 --rate").exits(1).stdout, "no solution\n");
}

#[test]
fn verl_rows_hold_the_same_puzzles_and_state_the_rules() {
    let flags = "generate --count 5 --seed 2 --split train";
    let rows = make24(&format!("{flags} --format verl")).exits(0).rows();
    assert_eq!(rows.len(), 5);
    for (index, (row, plain)) in rows.iter().zip(make24(flags).rows()).enumerate() {
        let truth =
            json!({"target": 24, "numbers": plain["cards"], "solvable": true, "rules": "classic"});
        assert_eq!(row["reward_model"], json!({"style": "rule", "ground_truth": truth}));
        assert_eq!(row["extra_info"], json!({"split": "train", "index": index}));
        assert_eq!(row["prompt"][0]["role"], "user");
        assert_eq!((&row["data_source"], &row["ability"]), (&json!("make24"), &json!("math")));
    }
    let row = make24("generate -n 1 --rules countdown --ops +* --format verl").exits(0).json();
    let prompt = row["prompt"][0]["content"].as_str().unwrap();
    assert!(prompt.contains("at most once, with only + * and brackets"), "{prompt}");
    assert!(prompt.contains("positive whole number"), "{prompt}");
    assert_eq!(row["reward_model"]["ground_truth"]["rules"], "countdown,ops=+*");
}

#[test]
fn every_layout_keeps_to_the_levels_asked_for() {
    let flags = "generate --count 20 --seed 3 --difficulty expert";
    let cards = |format: &str, field: &str| -> Vec<_> {
        let rows = make24(&format!("{flags} --format {format}")).exits(0).rows();
        rows.iter().map(|row| row.pointer(field).unwrap().clone()).collect()
    };
    let plain = cards("jsonl", "/cards");
    assert_eq!(cards("verl", "/reward_model/ground_truth/numbers"), plain);
    assert_eq!(cards("chat", "/cards"), plain);
}

#[test]
fn a_set_in_any_format_can_be_excluded() {
    let flags = "generate --values 1..5 --count";
    for format in ["jsonl", "json", "csv"] {
        let known = make24(&format!("{flags} 10 --format {format}")).exits(0).stdout;
        let rest = piped(&format!("{flags} 30 --exclude -"), known).exits(0).rows();
        let all = make24(&format!("{flags} 40")).rows();
        assert!(rest.iter().map(hand).eq(all[10..].iter().map(hand)), "{format}");
    }
    make24(&format!("generate --count 1362 --exclude {FIXTURE}")).refuses("only 1358 exist");
}

#[test]
fn a_request_that_cannot_be_met_writes_nothing_and_says_why() {
    for (flags, cause) in [
        ("--count 2000", "only 1362 exist"),
        ("--count 2000 --format csv", "only 1362 exist"),
        ("--count 500 --unsolvable 1 --json", "500 unsolvable puzzles, but only 458 exist"),
        ("--solutions 50..60", "only 0 exist"),
        ("--values 1..9999999 --timeout 0.1", "none fits in a random sample"),
        ("--size 20 --values 1..100000", "2^128"),
        ("--unsolvable 20", "from 0 to 1"),
        ("--title Week1", "--format html"),
        ("--count 10001 --format html", "limit is 10000"),
        ("--exclude no-such-file", "cannot read no-such-file"),
    ] {
        make24(&format!("generate {flags}")).refuses(cause);
    }
    piped("generate --exclude -", "1 2 3 4\n5 6 7 O\n").refuses("line 2");
}

#[test]
fn a_failure_leaves_the_old_file_and_the_excluded_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.jsonl");
    fs::write(&path, "1 2 3 4\n").unwrap();
    for (flags, cause) in [("--count 2000", "1362"), ("--exclude set.jsonl", "same file")] {
        let mut command = command(&format!("generate --output set.jsonl {flags}"));
        run(command.current_dir(folder.path()), b"").refuses(cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), "1 2 3 4\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
