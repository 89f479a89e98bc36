//! `solve`, `reach` and the command line itself.

use crate::common::make24;
use serde_json::json;

const ENGINES: [&str; 4] = ["dp", "rpn", "dfs", "shapes"];
const TWELVE_PRIMES: &str = "1009 1013 1019 1021 1031 1033 1039 1049 1051 1061 1063 1069";

#[test]
fn solve_is_the_default_command_wherever_the_flags_stand() {
    let expected = make24("solve -1/2 3 -4 --target 6 --json").exits(0).json();
    assert_eq!(expected["cards"], json!(["-1/2", 3, -4]));
    for words in ["-1/2 3 -4 --target 6 --json", "--json -t 6 -.5,3,-4", "--json -- -1/2 3 -4 = 6"]
    {
        assert_eq!(make24(words).exits(0).json(), expected, "{words}");
    }
    assert_eq!(make24("1 2 --target -1/2 --json").exits(1).json()["target"], "-1/2");
    assert_eq!(make24("a j q k --json").exits(0).json()["cards"], json!([1, 11, 12, 13]));
}

#[test]
fn each_detail_has_its_own_fields() {
    let record = |flags: &str| make24(&format!("8 3 8 3 --json {flags}")).exits(0).stdout;
    let start = r#"{"cards":[8,3,8,3],"target":24,"solvable":true"#;
    let solutions = r#""solutions":["8 / (3 - 8 / 3)"]"#;
    assert_eq!(record("--detail solvable"), format!("{start}}}\n"));
    assert_eq!(record(""), format!("{start},{solutions}}}\n"));
    let all = format!("{start},\"count\":1,\"needs_fractions\":true,{solutions}}}\n");
    assert_eq!(record("--all"), all);
    assert_eq!(record("--detail solvable --all"), all);
    assert_eq!(record("--all --detail ONE"), record(""));
    let steps =
        |flags: &str| make24(&format!("8 3 8 3 --json --steps {flags}")).json()["steps"].take();
    assert_eq!(steps("--detail solvable"), steps(""));
}

#[test]
fn every_engine_counts_every_level() {
    let levels = [("tree", 242), ("commutative", 52), ("algebraic", 4), ("essential", 3)];
    for engine in ENGINES {
        for (level, count) in levels {
            let run = make24(&format!("1 2 3 4 --all --distinct {level} --engine {engine}"));
            assert_eq!(run.exits(0).stdout.lines().count(), count, "{engine} {level}");
        }
    }
}

#[test]
fn a_limit_shortens_the_list_and_not_the_count() {
    let all = make24("2 4 8 10 --all --json").json();
    let few = make24("2 4 8 10 --limit 3 --json").json();
    assert_eq!(few["solutions"].as_array().unwrap(), &all["solutions"].as_array().unwrap()[..3]);
    assert_eq!((&few["count"], few.get("count_is_lower_bound")), (&json!(11), None));
    assert_eq!(make24("2 4 8 10 --limit 0 --json").exits(0).json()["solutions"], json!([]));
    assert_eq!(make24("1 2 3 4 5 6 7 8 --limit 2 --json").json()["count_is_lower_bound"], true);
}

#[test]
fn numbers_that_javascript_would_round_are_strings() {
    let run = make24("9007199254740991 9007199254740992 -9007199254740992 --json").exits(1);
    let cards = json!([9_007_199_254_740_991_i64, "9007199254740992", "-9007199254740992"]);
    assert_eq!(run.json()["cards"], cards);
    let huge = "9".repeat(100);
    assert_eq!(make24(&format!("{huge} {huge} 24 --json")).exits(0).json()["cards"][0], huge);
}

#[test]
fn flags_override_presets_and_each_other() {
    for (words, status) in [
        ("3 3 8 8 --no-fractions", 1),
        ("3 3 8 8 --no-fractions --fractions", 0),
        ("3 3 8 8 --fractions --no-fractions", 1),
        ("3 3 8 8 --fractions --rules whole", 0),
        ("1 2 = -1 --no-negatives", 1),
        ("1 2 = -1 --rules krypto --negatives", 0),
        ("5 5 = 0 --rules whole", 0),
        ("5 5 = 0 --positive", 1),
        ("5 5 = 0 --positive --negatives", 0),
        ("5 5 = 0 --rules countdown", 1),
        ("5 5 = 0 --rules countdown --no-negatives", 1),
        ("5 5 = 0 --rules countdown --no-positive", 0),
        ("4 6 99 = 24 --rules countdown", 0),
        ("4 6 99 = 24 --rules countdown --all-cards", 1),
        ("4 6 99 --any-subset", 0),
        ("4 6 --ops -+", 1),
        ("4 6 --rules make10", 0),
        ("4 5 --rules make10 --target 10 --target 20", 0),
        ("K Q 4 --faces-as-10", 0),
    ] {
        assert_eq!(make24(words).status, status, "{words}");
    }
}

#[test]
fn the_closest_value_is_given_for_a_miss_alone() {
    let miss = make24("2 3 --closest --steps --json").exits(1).json();
    assert_eq!(miss["solutions"], json!([]));
    assert_eq!(miss["closest"], json!({"value": 6, "solution": "2 * 3"}));
    assert_eq!(miss["steps"], json!(["2 * 3 = 6 (left: 6)"]));
    assert_eq!(make24("4 6 --closest --json").exits(0).json().get("closest"), None);
    let countdown = |flags| make24(&format!("--rules countdown 2 3 = 101 --json {flags}")).json();
    assert_eq!(countdown("")["closest"]["value"], 6);
    assert_eq!(countdown("--no-closest").get("closest"), None);
}

#[test]
fn notations_hold_in_text_and_in_json() {
    for (notation, text) in [
        ("unicode", "8 ÷ (3 − 8 ÷ 3)"),
        ("rpn", "8 3 8 3 / - /"),
        ("latex", r"\frac{8}{3 - \frac{8}{3}}"),
    ] {
        let words = format!("3 3 8 8 --notation {notation}");
        assert_eq!(make24(&words).stdout.trim_end(), text);
        assert_eq!(make24(&format!("{words} --json")).json()["solutions"][0], text);
    }
}

#[test]
fn pictures_hold_every_card_and_step_and_nothing_else() {
    let dot = make24("1 2 3 4 --all --tree dot").exits(0).stdout;
    assert!(dot.starts_with("digraph") && dot.ends_with("}\n"));
    assert_eq!((dot.matches("shape=box").count(), dot.matches("->").count()), (12, 18));
    let svg = make24("3 3 8 8 --tree svg").exits(0).stdout;
    assert!(svg.starts_with("<svg") && svg.ends_with("</svg>\n") && svg.contains(">1/3<"));
    assert_eq!((svg.matches("rx=").count(), svg.matches("<circle").count()), (4, 3));
    let miss = make24("1 1 --tree svg").exits(1);
    assert_eq!((&*miss.stdout, &*miss.stderr), ("", "no solution\n"));
}

#[test]
fn reach_follows_the_rules_and_the_range() {
    assert_eq!(make24("reach 2 3 --rules whole").exits(0).stdout, "1\n5\n6\n");
    assert_eq!(make24("reach 2 3 --rules countdown").exits(0).stdout, "1\n2\n3\n5\n6\n");
    for range in ["-1..5", "-1..=5", "-1-5"] {
        let run = make24(&format!("reach 2 3 --targets {range} --json")).exits(0);
        assert_eq!(run.json(), json!({"cards": [2, 3], "reachable": [-1, 1, 5]}));
    }
    assert_eq!(make24("reach 2 3 --targets 7..9").exits(1).stdout, "");
    let widest = "reach 2 3 --targets -9223372036854775808..9223372036854775807";
    assert_eq!(make24(widest).exits(0).stdout, "-1\n1\n5\n6\n");
}

#[test]
fn giving_up_is_an_outcome_of_its_own() {
    let hard = format!("{TWELVE_PRIMES} --target 123456789012345678901");
    let run = make24(&format!("{hard} --timeout 0.05 --json")).exits(3);
    assert_eq!((&run.json()["solvable"], &run.json()["solutions"]), (&json!(null), &json!([])));
    let run = make24(&format!("{hard} --max-memory 1M --timeout inf")).exits(3);
    assert!(run.stdout.is_empty() && run.stderr.contains("--max-memory"), "{run:?}");
    let run = make24(&format!("reach {TWELVE_PRIMES} --timeout 0.05 --json")).exits(3);
    assert_eq!(run.json()["reachable"], json!(null));
}

#[test]
fn a_hard_hand_has_one_answer_on_any_threads() {
    let answer = |threads| make24(&format!("1 2 3 4 5 6 7 8 = 7186 --threads {threads}")).exits(0);
    assert_eq!(answer(1).stdout, answer(3).stdout);
}

#[test]
fn bad_input_is_named() {
    let (many, long) = ("1 ".repeat(21), "7".repeat(101));
    for (words, cause) in [
        ("3 3 8 1O", "\"1O\""),
        ("3 3 8 -8x", "\"-8x\""),
        ("1/0 2", "denominator is zero"),
        (",", "at least one card"),
        (&many, "20 cards"),
        (&long, "100 digits"),
        (&format!("1 --target {long}"), "100 digits"),
        ("1 2 --target many", "--target"),
        ("1 2 --frobnicate", "--frobnicate"),
        ("1 2 --engine fast", "dp, rpn, dfs, shapes"),
        ("1 2 --ops ^", "--ops"),
        ("1 2 --timeout -1", "--timeout"),
        ("1 2 --timeout nan", "--timeout"),
        ("1 2 --max-memory lots", "--max-memory"),
        ("1 2 --rules krypto", "--target"),
        ("1 2 --tree text --detail solvable", "--tree"),
        ("1 2 --input hands.txt", "--input"),
        ("reach 1 2 --targets 9..1", "--targets"),
        ("tabel", "'table'"),
        ("solve", "CARDS"),
        ("", "Usage"),
    ] {
        make24(words).refuses(cause);
    }
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    for command in ["", "solve", "reach", "table", "completions"] {
        assert!(make24(&format!("{command} --help")).exits(0).stdout.contains("Examples:"));
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(make24(&format!("completions {shell}")).exits(0).stdout.contains("any-subset"));
    }
}
