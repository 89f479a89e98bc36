//! Runs the real `xtask` binary.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The exit status, the standard output and the standard error of `cargo xtask WORDS`.
fn xtask(folder: &Path, words: &str) -> (Option<i32>, String, String) {
    // The checks are started directly, as cargo cannot run within its own tests.
    let is_check = words.starts_with("conformance");
    let mut command = Command::new(if is_check {
        env!("CARGO_BIN_EXE_checks")
    } else {
        env!("CARGO_BIN_EXE_xtask")
    });
    let output = command.args(words.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn table_writes_a_file_and_prints_its_totals() {
    let folder = tempfile::tempdir().unwrap();
    for (words, file, lines, totals) in [
        ("table", "table.json", 28_563, "28561 hands, 22615 solvable"),
        ("table --unordered --format csv", "table.csv", 1_821, "1820 hands, 1362 solvable"),
        ("table --size 2 --values -1..0 -t -1 -o my.jsonl", "my.jsonl", 4, "4 hands, 2 solvable"),
    ] {
        let expected = (Some(0), format!("{file}: {totals}\n"), String::new());
        assert_eq!(xtask(folder.path(), words), expected);
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap().lines().count(), lines);
    }
}

#[test]
fn standard_output_holds_one_json_value_and_no_file_is_made() {
    let folder = tempfile::tempdir().unwrap();
    for words in ["table --values 6 --summary", "table --values 6 --output -"] {
        let (status, stdout, _) = xtask(folder.path(), words);
        assert_eq!(status, Some(0));
        assert!(serde_json::from_str::<serde_json::Value>(&stdout).is_ok(), "{stdout}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn conformance_shows_a_count_that_differs() {
    let folder = tempfile::tempdir().unwrap();
    let (status, _, stderr) = xtask(folder.path(), "conformance .");
    assert!(status == Some(2) && stderr.contains("distinct-24.tsv"), "{stderr}");

    fs::write(folder.path().join("distinct-24.tsv"), "1 1 1 8\t2\n").unwrap();
    for replies in ["replies-24.jsonl", "replies-countdown.jsonl"] {
        fs::write(folder.path().join(replies), "").unwrap();
    }
    let (status, stdout, stderr) = xtask(folder.path(), "conformance . --quick");
    assert_eq!((status, stderr.as_str()), (Some(1), ""));
    assert!(stdout.starts_with("FAILED") && stdout.contains("[1, 1, 1, 8]: Some(1), not 2"));
}
