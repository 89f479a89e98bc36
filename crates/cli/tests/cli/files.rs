//! No file is silently misread: each gives the right rows, or a refusal that names the cause.

use serde_json::{Value, json};

use crate::common::{make24, piped};

/// The cases are model-written. Each gives some fields of every row that a command prints.
#[test]
fn every_case_is_read_rightly_or_refused() {
    for case in include_str!("../fixtures/files.jsonl").lines() {
        let case: Value = serde_json::from_str(case).unwrap();
        let run = piped(
            &format!("{} --input -", case["command"].as_str().unwrap()),
            case["file"].as_str().unwrap(),
        );
        if case["may_refuse"] == true && run.status == 2 {
            assert!([&run.stdout, &run.stderr].iter().any(|it| it.contains("-field")), "{run:?}");
            continue;
        }
        let (rows, expected) = (run.exits(0).rows(), case["expect"].as_array().unwrap());
        assert_eq!(rows.len(), expected.len(), "{case}");
        for (row, expected) in rows.iter().zip(expected) {
            assert!(
                expected.as_object().unwrap().iter().all(|(name, it)| row[name] == *it),
                "{case}: {row}"
            );
        }
    }
}

#[test]
fn a_hand_is_found_however_it_is_written() {
    for (flags, file) in [
        ("", "12) 2 3 5 9 = 17"),
        ("", "(1) 2, 3, 5, 9 ： 17"),
        ("", "1、2 3 5 9＝17"),
        ("", "* 2359 = 17"),
        ("--target 17", "cards,,,,note\n2,3,5,9,x"),
        ("", "Numbers,Unnamed: 1,Unnamed: 2,Unnamed: 3,target\n2,3,5,9,17"),
        ("", ",Unnamed: 0,cards,,,,target\n0,0,2,3,5,9,17"),
        ("", ",,cards,target,\n,1,2 3 5 9,17,4"),
        ("", ",cards,target\n0,2359,17"),
        ("--target 17 --cards-field 0,1,2,3", ",0,1,2,3\n0,2,3,5,9"),
        ("--target 17", r#"{"cards":[2,3,5,9],"goal":1}"#),
        ("--target 1", r#"{"ground_truth":"{\"nums\":[2,3,5,9],\"target\":17}"}"#),
        ("--cards-field a.0.n --target-field a.1", r#"{"a":[{"n":"2 3 5 9"},17]}"#),
        ("--rows-field rows", r#"{"target":17,"rows":[[2,3,5,9]],"by":"me"}"#),
        ("--rules classic", r#"{"cards":[2,3,5,9],"target":17,"rules":"Use every card."}"#),
    ] {
        let row = piped(&format!("solve --input - {flags}"), file).exits(0).json();
        assert_eq!((&row["cards"], &row["target"]), (&json!([2, 3, 5, 9]), &json!(17)), "{file}");
    }
}

#[test]
fn a_run_of_digits_is_a_hand_unless_it_is_the_target() {
    for (words, cards) in [
        ("3388", json!([3, 3, 8, 8])),
        ("kqJA", json!([13, 12, 11, 1])),
        ("1199 --rules make10", json!([1, 1, 9, 9])),
        ("12345 --rules krypto -t 3", json!([1, 2, 3, 4, 5])),
        ("3388 = 3388", json!([3388])),
        ("3388 --target 3388", json!([3388])),
        ("[3388]", json!([3388])),
        ("338", json!([338])),
    ] {
        assert_eq!(make24(&format!("{words} --json")).json()["cards"], cards, "{words}");
    }
}

#[test]
fn what_is_doubtful_is_refused_with_its_cause() {
    for (command, file, cause) in [
        ("solve", r#"{"nums":[4,6],"meta":{"Target Number":10}}"#, "meta.Target Number"),
        ("solve", r#"{"nums":[4,6],"targets":10}"#, "--target-field"),
        ("solve", r#"{"nums":[4,6],"target":10,"ground_truth":{"target":2}}"#, "two targets"),
        ("solve --rows-field r", r#"{"goal":10,"r":[[4,6]]}"#, "goal"),
        ("solve --rows-field r", r#"{"r":[[4,6]],"target":10}"#, "after its rows"),
        ("solve --rows-field r", r#"{"a":1,"b":[]}"#, "the fields are a, b"),
        ("solve --target-field t", r#"{"nums":[4,6]}"#, "the fields are nums"),
        ("solve", r#"{"nums":[4,6],"rules":"hole"}"#, "--rules"),
        ("solve", "3 3 8 8;24", "stands apart"),
        ("solve", "7\t3 3 8 8", "stands apart"),
        ("solve", "[3, 3, 8, 8], 24", "stands apart"),
        ("solve", ",,,cards,target\n2,3,5,9,17", "column 2 has no heading"),
        ("solve", "cards,target,,,\n2,17,3,5,9", "column 3 has no heading"),
        ("solve", "24: 3 3 8 8", "list number or the target"),
        ("solve", "cards\ttarget\n4 6\t1.250", "ambiguous"),
        ("solve", "cards|id\n1.250 6|a", "ambiguous"),
        ("check", r#"{"nums":[4,6],"response":"4*6","output":"4+6"}"#, "--answer-field"),
        ("check", r#"{"nums":[4,6],"answer":"4*6","prediction":"4+6"}"#, "prediction"),
        ("check", r#"{"nums":[4,6],"answer":"4*6","responses":["4+6"]}"#, "responses"),
    ] {
        let run = piped(&format!("{command} --input -"), file).exits(2);
        assert!([&run.stdout, &run.stderr].iter().any(|it| it.contains(cause)), "{file}: {run:?}");
    }
    make24("4 6 --ops **").refuses("--powers");
}

#[test]
fn flags_override_the_rules_of_a_row_and_then_what_it_says_of_itself() {
    let row = r#"{"cards":"3 3 8 8","rules":"whole","solvable":false,"answer":"8/(3-8/3)","output":"no solution"}"#;
    for (flags, rules, correct) in [
        ("", json!("whole"), true),
        ("--fractions", json!("whole,fractions"), false),
        ("--rules classic", Value::Null, false),
    ] {
        assert_eq!(piped(&format!("solve -i - {flags}"), row).json()["rules"], rules);
        assert_eq!(piped(&format!("check -i - {flags}"), row).json()["correct"], correct);
    }
    let faces = piped("solve -i -", "cards,rules\nK Q 2 2,\"classic,faces-as-10\"").json();
    assert_eq!(faces["cards"], json!([10, 10, 2, 2]));
}

#[test]
fn kept_fields_pass_through_and_none_is_lost() {
    let row = r#"{"id":7,"nums":[4,6],"output":null,"answer":"4*6","run":{"step":[1, 2]},"reason":"mine"}"#;
    let run = piped("check -i - --keep run.step,reason --keep none", row).exits(0);
    let start = r#"{"id":7,"run.step":[1, 2],"input_reason":"mine","none":null,"correct":false,"reason":"no_answer""#;
    assert!(run.stdout.starts_with(start), "{}", run.stdout);
}

#[test]
fn a_summary_takes_the_replies_to_one_puzzle_as_its_samples() {
    let file = r#"{"cards":[4,6,1,1],"completion":["4*6*1*1","4+6+1+1","no idea"]}
        {"cards":[1,1,6,4],"completion":"4*6*1/1"}
        {"cards":[1,1,1,1],"completion":["no solution","1+1+1+1","1+1+1+1","1"]}"#;
    let scores = piped("check -i - --summary", file).exits(0).json();
    let expected = json!({
        "replies": 8, "puzzles": 2, "accuracy": 0.375,
        // (5/6 + 1/2) / 2 for k = 2.
        "pass_at": {"1": 0.375, "2": 0.666666666667, "4": 1.0},
        "reasons": {"ok": 3, "no_answer": 1, "wrong_cards": 1, "wrong_value": 3},
        "levels": {
            "easy": {"replies": 4, "puzzles": 1, "accuracy": 0.5},
            "unsolvable": {"replies": 4, "puzzles": 1, "accuracy": 0.25},
        },
    });
    assert_eq!(scores, expected);
    let rows = piped("check -i -", file).exits(0).rows();
    assert_eq!(rows[0]["verdicts"].as_array().unwrap().len(), 3);
}

#[test]
fn a_closest_value_that_gave_up_is_told() {
    let hand = "1009 1013 1019 1021 1031 1033 1039 1049 1051 1061 1063 1069 = 10000000000000001/2";
    let run = piped("solve -i - --closest --timeout 0.2 --ops +*", hand).exits(3);
    assert_eq!((&run.json()["solvable"], &run.json()["gave_up"]), (&json!(false), &json!("time")));
}

#[test]
fn a_newcomers_guess_gets_a_tip() {
    make24("check 3 3 8 8 8/(3-8/3)").refuses("make24 check 3 3 8 8 --answer '8/(3-8/3)'");
    make24("worksheet").refuses("make24 generate --output sheet.html");
    make24("1 5 5 5 --hint").refuses("make24 hint 1 5 5 5");
}

#[test]
fn csv_beyond_ascii_is_marked_as_utf_8() {
    for (flags, is_marked) in
        [("", false), ("--notation unicode", true), ("--rate --lang zh", true)]
    {
        let table = make24(&format!("table --values 3,8 --format csv {flags}")).exits(0).stdout;
        assert_eq!(table.starts_with('\u{feff}'), is_marked, "{flags}");
    }
}
