//! `solve --input`: formats, bad rows and streaming.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::common::{Run, make24, piped};
use serde_json::{Value, json};

fn batch(input: impl AsRef<[u8]>) -> Run {
    piped("solve --input - --detail solvable", input)
}

/// For each row, its line if it is bad, else its cards.
fn outline(run: &Run) -> Value {
    run.rows().iter().map(|row| row.get("line").unwrap_or(&row["cards"]).clone()).collect()
}

#[test]
fn every_way_to_save_a_file_reads_the_same() {
    let expected = batch("3 3 8 8\n1/2 12 = 6\n").exits(0).stdout;
    assert_eq!(outline(&batch("3 3 8 8\n1/2 12 = 6\n")), json!([[3, 3, 8, 8], ["1/2", 12]]));
    for input in [
        "\u{feff}3,3,8,8\r\n\r\n# a comment\r\n0.5\tQ=6",
        "3 3 8 8\r1/2 12 = 6\r",
        "[3, 3, 8, 8]\n['1/2', 12] = 6\n",
        "\"3 3 8 8\"\n\"1/2 12 = 6\"\n,,\n",
        "３　３　８　８\n１／２，１２＝６\n",
        "cards\n3,3,8,8\n1/2 12 = 6\n",
        "cards,target\n3 3 8 8,\n1/2 12,6\n",
        "Numbers\n\nnote; Nums ;TARGET\n\"a;\n\"\"b\"\"\";3,3,8,8;24\n;;\n5\" nail;1/2 12;6.0;;\n",
        "My hands, 2024\nRank\tPuzzles\ttarget\n\t[3 3 8 8]\n2\t\"[\"\"1/2\"\", 12]\"\t6\n",
        "{\"cards\":[3,3,8,8],\"target\":null}\n{\"Nums\":[0.5,\"Q\"],\"target\":\"6\",\"x\":{}}",
        "{\"numbers\":\"3 3 8 8\",\"cards\":null}\n1/2 12 = 6\n",
        "[{\"cards\":[3,3,8,8],\"x\":\"}],\\\"\"},{\"cards\":[\"1/2\",12],\"target\":6}]",
        " [\n {\n  \"cards\": [\n 3,\n 3, 8, 8]\n },\n \"1/2 12 = 6\"\n]\n",
        "```json\n// Two hands, both easy\n[\n[3,3,8,8],\n// {\n\"1/2 12 = 6\"]\n```\n",
        "# id, cards\n{\"cards\":[3,3,8,8],\"target\":2.4e1}\n{\"cards\":[5E-1,12],\"target\":6}",
        "# cards,target\n3 3 8 8,24\n1/2 12,6\n",
        "#;cards;target\n1;3, 3, 8, 8;2,4E+01\n2;1/2 12;6,0\n",
        "[[3, 3, 8, 8], {\"cards\": \"1/2 12\", \"target\": 6}]",
        "{\n \"cards\": [3, 3, 8, 8]\n}\n{\n \"cards\": [0.5, 12], \"target\": 6\n}\n",
    ] {
        assert_eq!(batch(input).exits(0).stdout, expected, "{input:?}");
        let utf16 = format!("\u{feff}{}", input.trim_start_matches('\u{feff}'));
        let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(batch(utf16).exits(0).stdout, expected, "UTF-16 {input:?}");
    }
    for empty in ["", "\n\n", "[]", "cards,target\n"] {
        assert_eq!(batch(empty).exits(0).stdout, "");
    }
}

#[test]
fn a_table_in_any_format_is_a_batch() {
    let table = |format| make24(&format!("table --values -1,1/2,8 --format {format}")).stdout;
    for format in ["json", "jsonl", "csv"] {
        assert_eq!(piped("solve --all --input -", table(format)).exits(0).stdout, table("jsonl"));
    }
}

#[test]
fn numbers_and_ids_pass_through_exactly() {
    let (id, big) = ("{\"run\": 123456789012345678901234567890}", "18446744073709551617");
    let run = batch(format!("{{\"id\":{id},\"cards\":[{big},0.1],\"target\":{big}.1}}\n")).exits(0);
    let record =
        format!("\"cards\":[\"{big}\",\"1/10\"],\"target\":\"{big}1/10\",\"solvable\":true");
    assert_eq!(run.stdout, format!("{{\"id\":{id},{record}}}\n"));
    assert_eq!(batch("id,cards\n\"a\"\"\\\",24\n").json()["id"], "a\"\\");
    assert_eq!(batch("[{\"id\": [1,\n2], \"cards\": [24]}]").rows()[0]["id"], json!([1, 2]));
}

#[test]
fn a_bad_row_costs_no_other_row() {
    let long = "1".repeat(5 << 20);
    for (input, bad_line, cause) in [
        (b"1\r\n\r\n2 x\r\n3\r\n".to_vec(), 3, "\"x\""),
        (b"1\n2 \xff\n3".to_vec(), 2, "UTF-8"),
        (b"1\n2 = \n3".to_vec(), 2, "cannot read number"),
        (format!("1\n{}\n3", "2 ".repeat(21)).into(), 2, "20 cards"),
        (format!("1\n{long}\n3").into(), 2, "4 MiB"),
        (b"{\"cards\":[1]}\n{\"cards\":[2\n{\"cards\":[3]}".to_vec(), 2, "JSON"),
        (b"{\"cards\":[1]}\n{\"hand\":[2]}\n{\"cards\":[3]}".to_vec(), 2, "the fields are hand: "),
        (b"{\"cards\":[1]}\n{\"cards\":[]}\n{\"cards\":[3]}".to_vec(), 2, "at least one"),
        (
            b"{\"cards\":[1]}\n{\"cards\":[2,true]}\n{\"cards\":[3]}".to_vec(),
            2,
            "not true or false",
        ),
        (b"[{\"cards\":[1]},\n{cards: [2]},\n{\"cards\":[3]}]".to_vec(), 2, "JSON"),
        (format!("[[1],\n{{\"x\":\"{long}\"}},[3]]").into(), 2, "4 MiB"),
        (b"x,cards\n\"\n\",1\nb,2,2\n\xff,3\n".to_vec(), 4, "3 cells"),
        (b"x,cards\na,1\nb,\nc,3\n".to_vec(), 3, "no field of cards"),
        (b"x,cards\na,1\nb,\"2\nc,3\n".to_vec(), 3, "not closed"),
        (b"x,cards\na,1\nb,\"2\nc,\"3\"\n".to_vec(), 3, "not closed"),
    ] {
        let run = batch(input).exits(2);
        assert_eq!(outline(&run), json!([[1], bad_line, [3]]), "{cause}");
        assert!(run.rows()[1]["error"].as_str().unwrap().contains(cause), "{}", run.stdout);
    }
    assert_eq!(batch("{\"id\":7,\"cards\":[\"?\"]}").exits(2).json()["id"], 7);
}

#[test]
fn a_number_with_two_meanings_is_refused() {
    for row in ["1;(24)", "1;14.000", "1;14,000", "1;1.23457E+11", "1,5 2;3", "1.000 2;3"] {
        let error = &batch(format!("cards;target\n{row}\n")).exits(2).json()["error"];
        assert!(error.as_str().unwrap().contains("ambiguous"), "{row}: {error}");
    }
    for (cell, target) in [("14 000", json!(14_000)), ("(-4)", json!(-4)), ("1.125", json!("9/8"))]
    {
        assert_eq!(batch(format!("cards,target\n1,{cell}\n")).exits(0).json()["target"], target);
    }
    assert!(batch("{\"cards\":[1e999999999]}").exits(2).stdout.contains("100 digits"));
}

#[test]
fn an_array_that_is_cut_off_says_so() {
    let run = batch("[\n[1],\n[2],\n").exits(2);
    assert_eq!(outline(&run), json!([[1], [2], 4]));
    assert!(run.stdout.contains("rows may be missing"));
}

#[test]
fn a_repeated_hand_is_answered_as_if_it_were_new() {
    let hands = ["8 3 8 3", "3 3 8 8", "3 3 8 8 = 22", "1 2 3 4", "8 8 3 3", "4 3 2 1 = 99"];
    let flags = "--all --steps --closest --rate --notation unicode";
    let alone = hands.map(|hand| make24(&format!("{hand} {flags} --json")).stdout).concat();
    assert!(alone.contains("8 ÷ 3 = 8/3 (left: 8 3 8/3)"), "{alone}");
    let run = piped(&format!("solve --input - --threads 1 {flags}"), hands.join("\n"));
    assert_eq!(run.exits(0).stdout, alone);
}

#[test]
fn a_file_that_is_no_batch_is_refused() {
    batch("rank,deal\n1,3 3 8 8\n").refuses("the columns are rank, deal: ");
    batch("a,b,c,d,target\n3,3,8,8,24\n").refuses("--cards-field");
    batch(b"PK\x03\x04\0\0").refuses("not text");
    make24("solve --input no-such-file.csv").refuses("no-such-file.csv");
    make24("solve --input .").refuses("cannot read .");
}

#[test]
fn a_row_has_its_own_target_and_its_own_budget() {
    let hard =
        "1009 1013 1019 1021 1031 1033 1039 1049 1051 1061 1063 1069 = 123456789012345678901";
    let input = format!("{hard}\n1 2 3 4 5 6 7\n2 5 = 10\n1 1\n");
    let run = piped("solve --input - --target 1413 --timeout 2 --threads 1", input).exits(3);
    let verdicts: Value = run.rows().iter().map(|row| row["solvable"].clone()).collect();
    assert_eq!(verdicts, json!([null, false, true, false]));
    let run = piped("solve --input - --rules countdown", "2 3 = 7\n2 3\n").exits(2);
    assert_eq!(outline(&run), json!([[2, 3], 2]));
    assert_eq!(run.rows()[0]["closest"]["value"], 6);
}

#[test]
fn rows_keep_their_order_on_any_threads() {
    let hands: Vec<Vec<usize>> =
        (0..20_000).map(|row| (0..1 + row % 5).map(|it| row / (it + 1) % 17).collect()).collect();
    let input: String = hands.iter().map(|hand| format!("{hand:?}\n")).collect();
    let run = |threads| piped(&format!("solve --input - --threads {threads}"), &input).exits(0);
    assert_eq!(outline(&run(4)), json!(hands));
    assert!(run(4).stdout == run(1).stdout);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    for threads in [1, 3] {
        let mut command = crate::common::command(&format!("solve --input - --threads {threads}"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|it| sender.send(it))
        });
        // The third write leaves half a line waiting.
        for (text, expected) in [
            ("{\"cards\":[4,6]}\n", "4 * 6"),
            ("oops\n", "oops"),
            ("3 8\r\n2 1", "3 * 8"),
            ("2\n", "2 * 12"),
        ] {
            stdin.write_all(text.as_bytes()).unwrap();
            let answer = answers.recv_timeout(Duration::from_secs(60)).unwrap().unwrap();
            assert!(answer.contains(expected), "{answer}");
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn reach_takes_batches_too() {
    let run = piped("reach --input - --targets 1..5", "2 3\n9\n").exits(0);
    assert_eq!(run.rows()[0], json!({"cards": [2, 3], "reachable": [1, 5]}));
    assert_eq!(run.rows()[1], json!({"cards": [9], "reachable": []}));
}
