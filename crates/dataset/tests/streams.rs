//! The ordered pipeline, and batches whose bytes arrive in any pieces.

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use make24_dataset::{Batch, BatchError, Outcome, Settings, Threads, Value, in_order};

#[test]
fn a_failed_delivery_stops_endless_work_within_bounds() {
    let (taken, mut delivered) = (AtomicUsize::new(0), Vec::new());
    let take = |_| Some(taken.fetch_add(1, SeqCst));
    let start = || |piece, block: &mut Vec<usize>| block.resize(1 << 17, piece);
    let result = in_order(Threads(4), take, start, |block| {
        delivered.push(block[0]);
        if delivered.len() < 100 { Ok(()) } else { Err("full") }
    });
    assert_eq!((result, delivered), (Err("full"), (0..100).collect()));
    assert!(taken.into_inner() < 120);
}

#[test]
#[should_panic = "a faulty worker"]
fn a_panic_in_one_thread_ends_them_all() {
    let mut pieces = 0..;
    let start = || |piece, _: &mut Vec<u8>| assert_ne!(piece, 50, "a faulty worker");
    in_order(Threads(3), |_| pieces.next(), start, |_| Ok::<_, ()>(())).unwrap();
}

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

/// The line and the answer of each row, as JSON Lines.
fn answers(input: impl Read + Send, out: &mut Vec<u8>) -> Result<u64, BatchError> {
    let summary = Batch::new(input)?.run(&Settings::default(), Threads(2), out, || {
        |row, reply| {
            reply.field("at", Value::Count(row.line));
            reply.field("answer", Value::Text(row.answer.ok_or("none")?));
            Ok::<_, &str>(Outcome::Yes)
        }
    })?;
    Ok(summary.rows)
}

#[test]
fn rows_do_not_depend_on_how_the_bytes_arrive() {
    let csv = "cards,response\r\n1,\"a\r\n\"\"b\"\"\"\r\n\r\n2\r\n";
    let array =
        "[{\"cards\":[1],\"answer\":\"a\\r\\n\\\"b\\\"\"},\n\n\n\n{\"cards\":[2],\"answer\":null}]";
    let lines = "{\"cards\":[1],\"completion\":[{\"content\":\"\\ud83d×\"}]}\r\r{\"cards\":[2]}";
    let quoted = |at| {
        format!("{{\"at\":{at},\"answer\":\"a\\r\\n\\\"b\\\"\"}}\n{{\"at\":5,\"answer\":\"\"}}\n")
    };
    let lossy = "{\"at\":1,\"answer\":\"���×\"}\n{\"line\":3,\"error\":\"none\"}\n";
    for (input, expected) in [(csv, quoted(2)), (array, quoted(1)), (lines, lossy.to_owned())] {
        for step in 1..=input.len() {
            let mut out = Vec::new();
            assert_eq!(answers(Trickle { bytes: input.as_bytes(), step }, &mut out).unwrap(), 2);
            assert_eq!(String::from_utf8(out).unwrap(), expected, "in steps of {step}");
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
    let mut out = Vec::new();
    let result = answers(b"cards,answer\n1,a\n".chain(Broken), &mut out);
    assert!(matches!(result, Err(BatchError::Read(_))));
    assert_eq!(out, b"{\"at\":2,\"answer\":\"a\"}\n");
}
