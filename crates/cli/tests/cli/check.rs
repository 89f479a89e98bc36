//! `make24 check` and `make24 hint`

use std::collections::BTreeSet;

use crate::common::{make24, piped};
use serde_json::json;

const HARD: &str =
    "1009 1013 1019 1021 1031 1033 1039 1049 1051 1061 1063 1069 --target 123456789012345678901";

#[test]
fn the_exit_status_is_the_verdict() {
    make24("check -4 -6 --answer -4*-6").exits(0);
    make24("check K Q 4 --faces-as-10 --answer K+Q+4").exits(0);
    make24("check 4 6 --ops +- --answer 4*6").exits(1);
    assert_eq!(
        make24("check 2 3 5 9 --json --rules whole --answer -(5-9)*3*2").exits(1).json()["reason"],
        "operator"
    );
    make24("check 2 3 5 9 --answer -(5-9)*3*2").exits(0);
    make24("check 4 6").refuses("--answer");
    make24("check 4 1O --answer 4*6").refuses("did you mean 10?");
}

#[test]
fn any_bytes_on_standard_input_get_a_verdict() {
    let reason = |reply: &[u8]| piped("check 4 6 --json --answer -", reply).json()["reason"].take();
    assert_eq!(reason(b"\xff\xfe\r\nAnswer: 4*6\r\n"), "ok");
    assert_eq!(reason(b"4*\xff6"), "syntax");
    assert_eq!(reason(b""), "no_answer");
    assert_eq!(reason(&vec![b' '; 5 << 20]), "too_long");
}

#[test]
fn a_batch_judges_every_row_that_it_can() {
    let rows = r#"{"id":"a","cards":[4,6],"answer":"\ud800\n4\u00d76"}
        {"nums":[4,6],"target":10,"response":null}
        {"cards":[4,6]}
        {"cards":[24],"answer":24}"#;
    let rows = piped("check --input -", rows).exits(2).rows();
    assert_eq!(
        rows[0],
        json!({"id":"a","correct":true,"reason":"ok","value":24,"message":"this makes 24"})
    );
    assert_eq!((&rows[1]["reason"], &rows[3]["reason"]), (&json!("no_answer"), &json!("ok")));
    assert_eq!(rows[2]["line"], 3);

    let csv = "cards,answer\n4 4 6 8,\"4+8=12\n6-4=2\n2*12=24\"\n4 4 6 8,4*6=24\n";
    let rows = piped("check --steps --input -", csv).exits(0).rows();
    assert_eq!((&rows[0]["correct"], &rows[1]["lost_at"]), (&json!(true), &json!(1)));
}

#[test]
fn answers_of_one_value_keep_their_own_verdicts_in_a_batch() {
    let hands = [
        ("4 6 = 24", "4*6"),
        ("4 6 = 25", "4*6"),
        ("4 6 = 24", "4*6=23"),
        ("4 6 1 = 24", "4*6"),
        ("4 6 2 = 24", "4*6"),
        ("3 8 = 24", "4*6"),
    ];
    let row = |(cards, answer)| format!("{}\n", json!({"cards": cards, "answer": answer}));
    let alone = hands.map(|it| piped("check --input -", row(it)).stdout);
    assert_eq!(alone.iter().collect::<BTreeSet<_>>().len(), hands.len(), "{alone:?}");
    let list = format!("{}\n", json!({"cards": [4, 6], "answer": ["4*6"]}));
    let batch = piped("check --input -", hands.map(row).concat().repeat(2) + &list).exits(0);
    assert_eq!(batch.stdout, alone.concat().repeat(2) + &piped("check --input -", list).stdout);
}

#[test]
fn a_hint_says_if_the_position_is_lost_or_unknown() {
    make24("hint 8 1/3").exits(0);
    make24("hint 8 1/3 --ops +-*").exits(1);
    make24("hint 8 3 --level 4").refuses("--level");
    let unknown = make24(&format!("hint {HARD} --timeout 0.05 --json")).exits(3).json();
    assert_eq!(unknown["solvable"], json!(null));

    let rows = piped("hint --level 3 --input -", "8 1/3\n5 5\n24\n").exits(0).rows();
    assert_eq!(rows[0]["steps"], json!(["8 / (1/3) = 24 (left: 24)"]));
    assert_eq!(rows[1]["solvable"], false);
    assert_eq!(rows[2]["message"], "24 is already on the table");
}
