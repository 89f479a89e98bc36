//! `make24 report`: what it reads and what it refuses. The pages themselves are tested in
//! `web/tests/pages/`.

use std::fs;

use crate::common::{command, make24, piped, run};

fn table(flags: &str) -> String {
    make24(&format!("table --values 1,3,8 {flags}")).exits(0).stdout
}

/// The page below its heading, which differs when a file does not state its rules.
#[track_caller]
fn findings(table: impl AsRef<[u8]>) -> String {
    let page = piped("report -", table).exits(0).stdout;
    page.split_once("</header>").unwrap().1.to_owned()
}

#[test]
fn every_format_and_detail_gives_the_same_findings() {
    let expected = findings(table(""));
    assert!(expected.contains("<b>81</b>") && expected.contains("8 / (3 - 8 / 3)"));
    for format in ["json", "jsonl", "csv"] {
        for flags in [
            "--rate",
            "--detail one",
            "--detail solvable --closest",
            "--notation latex",
            "--notation rpn --rate --lang zh",
        ] {
            let table = table(&format!("--format {format} {flags}"));
            assert!(findings(table) == expected, "{format} {flags}");
        }
    }
}

#[test]
fn a_range_of_targets_is_read_in_every_format() {
    let expected = findings(table("--targets 1..30"));
    assert!(expected.contains("Targets per hand"));
    for format in ["jsonl", "csv"] {
        assert!(findings(table(&format!("--targets 1..30 --format {format}"))) == expected);
    }
}

#[test]
fn files_that_other_programs_saved_again_are_read() {
    let (json, csv) = (table("--rate"), table("--rate --format csv"));
    let sorted: serde_json::Value = serde_json::from_str(&json).unwrap();
    let spreadsheet =
        csv.replace(',', "\t").replace("\t ", ", ").replace("true", "TRUE").replace("\t0.", "\t0,");
    let utf16 = "\u{feff}".encode_utf16().chain(csv.encode_utf16()).flat_map(u16::to_le_bytes);
    for (name, bytes) in [
        ("pretty", serde_json::to_vec_pretty(&sorted).unwrap()),
        ("tabs", spreadsheet.into_bytes()),
        ("title", format!("\u{feff}My table\n\n{csv},,,\n").replace('\n', "\r\n").into_bytes()),
        ("headings", csv.replacen("needs_fractions", "Needs Fractions", 1).into_bytes()),
        ("UTF-16", utf16.collect()),
    ] {
        assert!(findings(bytes) == findings(&json), "{name}");
    }
}

#[test]
fn files_of_format_1_open() {
    let read = |name| fs::read(format!("tests/fixtures/{name}-format-1.json")).unwrap();
    // Its solutions are shown as it spells them, so only the totals and the charts are compared.
    let figures = |page: String| {
        let (totals, rest) = page.split_once("Look up a hand").unwrap();
        [totals, &rest[rest.find("Solutions per hand").unwrap()..rest.find("The hardest").unwrap()]]
            .concat()
    };
    assert!(figures(findings(read("table"))) == figures(findings(table("--unordered"))));
    assert!(findings(read("set")).contains("<b>4</b> <span class=\"note\">solvable (66.7%)"));
}

#[test]
fn hands_are_rated_under_the_rules_of_their_table() {
    let flags = "--size 3 --any-subset --unordered";
    let expected = findings(table(&format!("{flags} --rate")));
    assert!(findings(table(flags)) == expected);

    piped("report - --no-fractions", table(flags)).refuses("other rules than the flags");

    let lines = table(&format!("{flags} --format jsonl"));
    assert!(piped("report - --any-subset", &lines).stdout.contains(&expected));
    assert!(findings(&lines) == expected);
    let unstated = lines.replace(",\"rules\":\"classic,any-subset\"", "");
    assert!(piped("report -", unstated).exits(0).stderr.contains("give the rule flags"));
}

#[test]
fn a_file_that_is_cut_off_within_a_line_is_refused() {
    for format in ["json", "jsonl", "csv"] {
        let table = table(&format!("--unordered --format {format}"));
        let is_within = |&end: &usize| !table[end - 1..=end].contains('\n');
        for end in (80..table.len()).step_by(37).filter(is_within) {
            piped("report -", &table[..end]).refuses("cut off");
        }
    }
    let json = table("");
    piped("report -", json.trim_end().rsplit_once('\n').unwrap().0).refuses("cut off");
}

#[test]
fn a_foreign_file_is_refused_with_its_cause() {
    let json = table("");
    let row_missing: Vec<&str> = json.lines().filter(|it| !it.contains("[1,3,3,8]")).collect();
    for (file, cause) in [
        ("", "no row says"),
        ("\u{89}PNG\r\n\0\0", "line 1"),
        ("name,age\nAda,36\n", "the columns are name, age"),
        ("{\"name\":\"x\"}\n", "missing field"),
        ("{\"cards\":[1,2,3,4]}\n", "no row says"),
        ("{\"cards\":[],\"target\":1,\"solvable\":true}\n", "at least one card"),
        ("cards,target,solvable\n1 2 x,24,true\n", "line 2"),
        (&table("--rate").replace("\"score\":0.", "\"score\":7."), "not from 0 to 1"),
        (&table("--summary"), "line 1"),
        (&json.replace("\"format\":1", "\"format\":2"), "format 2 needs a newer make24"),
        (&row_missing.join("\n"), "counts 81 rows, but it has 80"),
        (
            &["", "--rules whole"].map(|it| table(&format!("{it} --format jsonl"))).concat(),
            "differ in their rules",
        ),
        ("cards,solvable\n4 6,true\n", "give it with --target"),
        ("cards,reachable,targets\n4 6,2 10,1..9\n", "outside 1..9"),
    ] {
        piped("report -", file).refuses(cause);
    }
}

#[test]
fn the_table_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.json");
    fs::write(&path, table("")).unwrap();
    let mut command = command("report table.json --output ./table.json");
    run(command.current_dir(folder.path()), b"").refuses("same file");
    assert_eq!(fs::read_to_string(path).unwrap(), table(""));
}

#[test]
fn a_range_that_a_file_of_0_1_0_lacks_is_given_by_a_flag() {
    let page = |words: &str| make24(&format!("report tests/fixtures/0.1.0/targets.{words}"));
    let tile = "<b>25</b> <span class=\"note\">solvable pairs of hand and target";
    for stated in ["json", "csv --targets 1..9", "jsonl --targets 1..9"] {
        assert!(page(stated).exits(0).stdout.contains(&format!("{tile} (30.9%)<")), "{stated}");
    }
    assert!(page("csv").exits(0).stdout.contains(&format!("{tile}<")));
    page("json --targets 1..10").refuses("another range");
}

#[test]
fn fractions_are_counted_only_where_that_is_known() {
    assert!(
        findings(table("")).contains("<b>1</b> <span class=\"note\">set of cards needs a fraction")
    );
    assert!(!findings(table("--rules whole")).contains("a fraction"));
    assert!(!findings(table("--size 5 --unordered")).contains("a fraction</span>"));
}

#[test]
fn memory_and_threads_change_nothing_or_give_up() {
    let table = make24("table --size 3 --format jsonl").stdout;
    let page = |flags: &str| piped(&format!("report - {flags}"), &table);
    assert!(page("--max-memory 100K --threads 3").exits(0).stdout == page("--threads 1").stdout);
    let starved = page("--max-memory 10K").exits(3);
    assert!(starved.stdout.is_empty() && starved.stderr.contains("--max-memory"));
}

#[test]
fn odd_tables_get_a_page() {
    for flags in ["--size 1", "--target 99991", "--targets 7000..7001", "--shard 2/9"] {
        let page = findings(table(flags));
        assert!(page.contains("Look up a hand") && !page.contains("NaN"), "{flags}");
    }
}
