//! What make24 writes under any rules, it reads back as the same puzzles and verdicts.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::common::{Run, shell};

const FORMATS: &[&str] = &[
    "json",
    "jsonl",
    "csv",
    #[cfg(feature = "parquet")]
    "parquet",
];

fn random_flags(random: &mut ChaCha8Rng) -> String {
    let preset = ["classic", "whole", "make10", "krypto", "countdown"].choose(random).unwrap();
    let values = ["1..6", "0..4,12", "1/2,2,3,5,8", "-2..3"].choose(random).unwrap();
    let mut flags = format!(
        "--rules {preset} --size 3 --values={values} --target {}",
        random.random_range(1..7)
    );
    let switches = "fractions no-fractions no-negatives positive any-subset all-cards faces-as-10 ops=+-x \
        powers factorials roots negation join in-order max-digits=3";
    switches
        .split(' ')
        .filter(|_| random.random_bool(0.15))
        .for_each(|it| flags += &format!(" --{it}"));
    flags
}

fn pick(rows: &[Value], names: &[&str]) -> Vec<Value> {
    rows.iter().map(|row| names.iter().map(|&name| row[name].clone()).collect()).collect()
}

#[test]
fn tables_and_sets_are_read_back_under_their_rules() {
    let (mut random, folder) = (ChaCha8Rng::seed_from_u64(11), tempfile::tempdir().unwrap());
    let make24 = |words: String| -> Run {
        let run = shell(folder.path(), &format!("make24 {words}"));
        assert_eq!(run.status, 0, "{words}: {}{:.300}", run.stderr, run.stdout);
        run
    };
    const FIELDS: &[&str] = &["cards", "target", "rules", "solvable", "count", "solutions"];
    let has_both_kinds = |flags: &String| {
        shell(folder.path(), &format!("make24 generate -n 5 --unsolvable 0.2 {flags}")).status == 0
    };
    let usable: Vec<_> =
        (0..40).map(|_| random_flags(&mut random)).filter(has_both_kinds).take(12).collect();
    assert_eq!(usable.len(), 12);
    for flags in usable {
        for command in ["table --shard 2/3", "generate --count 5 --unsolvable 0.2"] {
            let written = make24(format!("{command} {flags} --format jsonl")).rows();
            let reports = FORMATS.iter().map(|format| {
                let file = format!("file.{format}");
                make24(format!("{command} {flags} --output {file}"));
                let solved = make24(format!("solve --all --no-closest --input {file}")).rows();
                assert_eq!(
                    pick(&solved, FIELDS),
                    pick(&written, FIELDS),
                    "{command} {flags} {format}"
                );

                let count = if command.starts_with("table") { "1 --unsolvable 1" } else { "3" };
                let others = shell(
                    folder.path(),
                    &format!("make24 generate -n {count} {flags} --exclude {file}"),
                );
                let sorted = |row: &Value| {
                    let mut cards: Vec<_> =
                        row["cards"].as_array().unwrap().iter().map(Value::to_string).collect();
                    cards.sort();
                    cards
                };
                assert!(
                    others.status == 0 || others.stderr.contains("exist that fit"),
                    "{others:?}"
                );
                assert!(
                    others
                        .rows()
                        .iter()
                        .all(|new| written.iter().all(|old| sorted(old) != sorted(new)))
                );

                let page = make24(format!("report {file}")).stdout;
                assert!(page.contains("Look up a hand"));
            });
            reports.for_each(drop);

            // Each row is judged under its own rules, without being told whether it is solvable.
            let reply =
                |row: &Value| row["solutions"].get(0).cloned().unwrap_or("no solution".into());
            let log = written.iter().map(|row| {
                format!("{}\n", json!({"cards": row["cards"], "target": row["target"], "rules": row["rules"], "output": reply(row)}))
            });
            std::fs::write(folder.path().join("log.jsonl"), log.collect::<String>()).unwrap();
            assert_eq!(
                make24("check --summary -i log.jsonl".into()).json()["accuracy"],
                1.0,
                "{flags}"
            );
        }
        let set = format!("generate --count 5 --unsolvable 0.2 {flags}");
        let written = pick(&make24(set.clone()).rows(), &FIELDS[..4]);
        let nested = FORMATS.iter().filter(|it| ["jsonl", "parquet"].contains(it));
        for (format, layout) in nested.flat_map(|format| [(format, "verl"), (format, "chat")]) {
            make24(format!("{set} --format {layout} --output rows.{format}"));
            assert_eq!(
                pick(&make24(format!("solve -i rows.{format}")).rows(), &FIELDS[..4]),
                written,
                "{set}"
            );
        }
        assert_eq!(make24("check --summary -i rows.jsonl".into()).json()["accuracy"], 1.0, "{set}");
    }
}

#[test]
fn a_table_for_a_range_states_its_range_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let table = "make24 table --rules whole --size 3 --values 1,7,4000 --targets 5..40";
    let written = shell(folder.path(), &format!("{table} --format jsonl")).exits(0).rows();
    for format in FORMATS {
        let read = shell(folder.path(), &format!("{table} --format {format} | make24 reach -i -"))
            .exits(0);
        let fields = ["cards", "reachable", "rules"];
        assert_eq!(pick(&read.rows(), &fields), pick(&written, &fields));
    }
    let lone = shell(
        folder.path(),
        "make24 table --size 1 --values 3388 --format csv | make24 solve -i -",
    );
    assert_eq!(lone.exits(0).json()["cards"], json!([3388]));
}

#[test]
fn a_table_whose_keys_were_sorted_keeps_its_rules_or_is_refused() {
    let table = crate::common::make24("table --rules make10 --no-fractions --values 3,8").json();
    let rows = crate::common::piped("solve --all -i -", table.to_string()).exits(0).rows();
    assert_eq!(json!(rows), table["hands"]);
    let old: Value = serde_json::from_str(include_str!("../fixtures/0.1.0/whole.json")).unwrap();
    assert!(
        crate::common::piped("solve -i -", old.to_string())
            .exits(2)
            .stderr
            .contains("after its rows")
    );
}

#[test]
fn every_file_of_0_2_0_opens() {
    let folder = std::path::Path::new("tests/fixtures/0.2.0");
    for (name, command, fields) in [
        ("set", "solve", ["cards", "target", "solvable", "rules"]),
        ("table", "solve", ["cards", "target", "solvable", "rules"]),
        ("targets", "reach", ["cards", "target", "reachable", "rules"]),
    ] {
        let expected = pick(&shell(folder, &format!("cat {name}.jsonl")).rows(), &fields);
        assert!(expected.len() > 5);
        let layouts = ["verl.jsonl", "chat.jsonl"].iter().filter(|_| name == "set");
        for format in FORMATS.iter().chain(layouts) {
            let rows =
                shell(folder, &format!("make24 {command} -i {name}.{format}")).exits(0).rows();
            assert_eq!(pick(&rows, &fields), expected, "{name}.{format}");
        }
        for format in FORMATS {
            shell(folder, &format!("make24 report {name}.{format}")).exits(0);
        }
    }
}

#[test]
fn every_file_of_0_1_0_opens() {
    let folder = std::path::Path::new("tests/fixtures/0.1.0");
    let expected = shell(folder, "cat whole.jsonl").rows();
    let fields = ["cards", "target", "solvable", "count"];
    for (file, flags) in [
        ("whole.json", ""),
        ("whole.verl.jsonl", ""),
        ("whole.jsonl", "--rules whole"),
        ("whole.csv", "--rules whole"),
    ] {
        let solved =
            shell(folder, &format!("make24 solve --all -i {file} {flags}")).exits(0).rows();
        assert_eq!(pick(&solved, &fields), pick(&expected, &fields), "{file}");
        assert!(solved.iter().all(|row| row["rules"] == "whole"), "{file}");
    }
    for file in
        ["whole.json", "whole.jsonl", "whole.csv", "targets.json", "targets.jsonl", "targets.csv"]
    {
        shell(folder, &format!("make24 report {file}")).exits(0);
    }
}
