//! Batches whose bytes arrive in any pieces.

use std::io::{self, Read};

use make24_dataset::{Batch, BatchError};
use make24_game::{FieldOptions, JudgeOptions};
use serde_json::{Value, json};

/// Gives at most `step` bytes at a time.
struct Trickle<'a> {
    bytes: &'a [u8],
    step: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.step.min(buffer.len());
        self.bytes.read(&mut buffer[..len])
    }
}

/// How checking `input` ended, and for each row its id with its reason or the line of its error.
fn verdicts(input: impl Read + Send, fields: Value) -> (Result<u64, BatchError>, Value) {
    let options: JudgeOptions = serde_json::from_value(json!({"threads": 2})).unwrap();
    let (fields, mut out): (FieldOptions, _) =
        (serde_json::from_value(fields).unwrap(), Vec::new());
    let ended = Batch::open(input, &options.common, &fields).unwrap().check(&options, &mut out);
    let rows = serde_json::Deserializer::from_slice(&out).into_iter::<Value>().map(Result::unwrap);
    (
        ended.map(|it| it.rows),
        rows.map(|row| json!([row["id"], row.get("reason").unwrap_or(&row["line"])])).collect(),
    )
}

#[test]
fn rows_do_not_depend_on_how_the_bytes_arrive() {
    let csv = "id,cards,response\r\n\"a\r\n\"\"b\",4 6,4*6\r\n\r\n2,4 6\r\n3,x,\r\n";
    let rows = r#"[{"id":"a\r\n\"b","cards":[4,6],"answer":"4*6"},

        {"id":"2","cards":[4,6],"answer":null},

        {"id":"3","cards":"x"}]"#
        .replacen('\n', "\n\n", 1);
    let wrapped = format!(r#"{{"note":"]}}\"","n":12,"run":{{"rows":{rows},"k":[1]}},"end":1}}"#);
    let lines = concat!(
        r#"{"id":"a\r\n\"b","cards":[4,6],"completion":[{"content":"\ud83d\n4×6"}]}"#,
        "\r\r\r\r",
        r#"{"id":"2","cards":[4,6],"output":""}"#,
        "\r",
        r#"{"id":"3"}"#,
    );
    let expected = json!([["a\r\n\"b", "ok"], ["2", "no_answer"], ["3", 6]]);
    for (input, field) in [(csv, None), (&rows, None), (&wrapped, Some("run.rows")), (lines, None)]
    {
        for step in 1..=input.len() {
            let (rows, found) =
                verdicts(Trickle { bytes: input.as_bytes(), step }, json!({"rows_field": field}));
            assert_eq!((rows.unwrap(), &found), (3, &expected), "{input} in steps of {step}");
        }
    }
}

#[test]
fn a_failed_read_is_reported_after_the_rows_before_it() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let (ended, found) = verdicts(b"cards,answer\n4 6,4*6\n".chain(Broken), json!({}));
    assert!(matches!(ended, Err(BatchError::Read(_))));
    assert_eq!(found, json!([[null, "ok"]]));
}
