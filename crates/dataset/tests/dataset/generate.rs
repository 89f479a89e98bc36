//! Generated sets: no repeats, no leaks, exact filters, and an end to every request.

use std::collections::HashSet;

use make24_dataset::{Format, GenerateOptions, Layout, PuzzleSet};
use make24_game::{Answer, Engine, Frac, GenerateError, Level, Rules, Solver, check};
use serde_json::{Value, json};

fn options(options: Value) -> GenerateOptions {
    serde_json::from_value(options).unwrap()
}

fn deal(options: GenerateOptions) -> Vec<Answer> {
    PuzzleSet::new(options).unwrap().map(|dealt| dealt.unwrap().answer).collect()
}

fn answers(given: Value) -> Vec<Answer> {
    deal(options(given))
}

fn hand(answer: &Answer) -> Vec<Frac> {
    let mut cards = answer.puzzle.cards().to_vec();
    cards.sort();
    cards
}

fn hands(given: Value) -> HashSet<Vec<Frac>> {
    answers(given).iter().map(hand).collect()
}

fn supply(options: GenerateOptions) -> u64 {
    match PuzzleSet::new(GenerateOptions { count: Some(1_000_000), ..options }).err() {
        Some(GenerateError::TooFew { exist, .. }) => exist,
        other => panic!("{other:?}"),
    }
}

fn rows(given: Value, layout: Layout) -> Vec<Value> {
    let set = PuzzleSet::new(layout.needs(options(given))).unwrap();
    set.rows(&layout).unwrap().map(|row| json!(row.unwrap())).collect()
}

#[test]
fn every_solvable_hand_comes_once_and_no_more_can_be_had() {
    assert_eq!(hands(json!({"count": 1362, "seed": 1})).len(), 1362);
    let error = PuzzleSet::new(options(json!({"count": 1363}))).err().unwrap().to_string();
    assert!(error.starts_with("asked for 1363 solvable puzzles, but only 1362 exist that fit;"));
    assert_eq!(supply(options(json!({"unsolvable": 1}))), 1820 - 1362);
}

#[test]
fn the_rows_do_not_depend_on_the_threads() {
    let given = |threads| {
        options(json!({"count": 6000, "targets": "1..100", "unsolvable": 0.1, "threads": threads}))
    };
    let bytes = |threads| {
        let (set, mut bytes) = (PuzzleSet::new(given(threads)).unwrap(), Vec::new());
        set.write(&Layout::Records, Format::Jsonl, &mut bytes, |_| {}).unwrap();
        bytes
    };
    assert!(bytes(1) == bytes(3));
    let alone = make24_game::PuzzleSet::new(given(1)).unwrap();
    assert!(alone.map(|dealt| dealt.unwrap().answer).eq(deal(given(3))));
}

#[test]
fn a_smaller_set_is_the_start_of_a_larger_one() {
    for size in ["4", "3..5"] {
        let set = |count| answers(json!({"count": count, "seed": 3, "size": size}));
        assert_eq!(set(10), set(50)[..10]);
    }
}

#[test]
fn sizes_have_equal_shares() {
    let set = answers(json!({"count": 91, "size": "3..5", "unsolvable": 0.1}));
    let of_size = |size| set.iter().filter(|it| it.puzzle.cards().len() == size).count();
    assert_eq!([3, 4, 5].map(of_size), [31, 30, 30]);
    assert_eq!(set.iter().filter(|it| it.solvable == Some(false)).count(), 9);
}

#[test]
fn neighbouring_seeds_share_only_what_chance_gives() {
    let first = hands(json!({"count": 200}));
    for seed in 1..6 {
        // Chance gives 200 * 200 / 1362, about 29.
        let shared = hands(json!({"count": 200, "seed": seed})).intersection(&first).count();
        assert!((12..48).contains(&shared), "seed {seed}: {shared}");
    }
}

#[test]
fn train_and_test_divide_the_hands_whatever_the_seed_and_the_target() {
    let [train, test] = ["train", "test"].map(|split| supply(options(json!({"split": split}))));
    // These figures pin the hash, which no release may change.
    assert_eq!((train, test), (1070, 292));
    let train = hands(json!({"split": "train", "count": train, "seed": 1}));
    assert!(train.is_disjoint(&hands(json!({"split": "test", "count": test, "seed": 2}))));
    assert!(train.is_disjoint(&hands(json!({"split": "test", "count": 3000, "targets": "1..50"}))));
    assert!(train.is_disjoint(&hands(json!({"split": "test", "count": 300, "in_order": true}))));
}

#[test]
fn filters_hold_on_every_row() {
    for answer in
        answers(json!({"count": 99, "difficulty": ["medium", "hard"], "solutions": "2..3"}))
    {
        assert!([Level::Medium, Level::Hard].contains(&answer.difficulty.as_ref().unwrap().level));
        assert!((2..=3).contains(&answer.solutions().len()));
    }
    let of_level = |level| supply(options(json!({"difficulty": level})));
    assert_eq!(Level::NAMES.iter().map(of_level).sum::<u64>(), 1362);
}

#[test]
fn the_unsolvable_share_is_exact_proven_and_spread_out() {
    let set = answers(json!({"count": 200, "seed": 4, "unsolvable": "25%"}));
    let mut other_engine = Solver::new().with_engine(Engine::Shapes);
    for answer in &set {
        assert_eq!(answer.solvable, other_engine.is_solvable(&answer.puzzle).ok());
    }
    let misses = |set: &[Answer]| set.iter().filter(|it| it.difficulty.is_none()).count();
    assert_eq!(misses(&set), 50);
    assert!((15..35).contains(&misses(&set[..100])));
    for share in [-0.1, 1.5, f64::NAN] {
        let mut options = GenerateOptions::default();
        options.deal.unsolvable = share;
        assert!(matches!(PuzzleSet::new(options), Err(GenerateError::Share(_))));
    }
}

#[test]
fn excluded_hands_never_come_up_in_any_order() {
    let known = answers(json!({"count": 300, "seed": 8}));
    let mut options = options(json!({"count": 1062, "seed": 9}));
    options.deal.exclude.0 = known.iter().map(|it| it.puzzle.cards().to_vec()).collect();
    assert_eq!(supply(options.clone()), 1062);
    let rest: HashSet<_> = deal(options).iter().map(hand).collect();
    assert!(known.iter().all(|answer| !rest.contains(&hand(answer))));
}

#[test]
fn in_a_fixed_order_each_order_is_its_own_puzzle() {
    // The published count for four of 1..9 to 10.
    let given = json!({"count": 4452, "values": "1..9", "target": 10, "in_order": true});
    assert_eq!(supply(options(given.clone())), 4452);
    assert_eq!(answers(given).into_iter().map(|it| it.puzzle).collect::<HashSet<_>>().len(), 4452);
}

#[test]
fn countdown_deals_its_tiles_and_targets() {
    for large in [None, Some(0), Some(1), Some(4)] {
        for answer in answers(json!({"rules": "countdown", "count": 15, "large": large})) {
            let (hand, puzzle) = (hand(&answer), &answer.puzzle);
            assert!(hand.windows(3).all(|three| three[0] != three[2]), "{puzzle}");
            assert!(hand.windows(2).all(|two| two[0] != two[1] || two[0] <= 10.into()), "{puzzle}");
            assert!(
                large.is_none_or(|it| it == hand.iter().filter(|&card| *card > 10.into()).count())
            );
            assert!((101..=999).contains(&puzzle.target().to_i64().unwrap()));
            assert_eq!(puzzle.rules(), Rules::COUNTDOWN);
            assert_eq!(answer.solutions()[0].eval().as_ref(), Ok(puzzle.target()));
        }
    }
    let five = PuzzleSet::new(options(json!({"rules": "countdown", "large": 5})));
    assert_eq!(five.err(), Some(GenerateError::Large(5)));
}

#[test]
fn krypto_deals_its_hand_and_its_target_from_the_real_deck() {
    for answer in answers(json!({"rules": "krypto", "count": 400})) {
        let cards = [answer.puzzle.cards(), std::slice::from_ref(answer.puzzle.target())].concat();
        for card in &cards {
            let copies = match card.to_i64().unwrap() {
                1..=6 => 3,
                7..=10 => 4,
                11..=17 => 2,
                18..=25 => 1,
                _ => 0,
            };
            assert!(cards.iter().filter(|&it| it == card).count() <= copies, "{}", answer.puzzle);
        }
    }
}

#[test]
fn a_deck_too_large_to_go_through_is_sampled() {
    let set =
        PuzzleSet::new(options(json!({"values": "1..10000000", "count": 9, "timeout": 0.03})));
    assert!(matches!(set, Err(GenerateError::TooRare { found: 0, .. })));
    assert_eq!(hands(json!({"values": "1..10000000", "count": 9, "unsolvable": 1})).len(), 9);
}

#[test]
fn a_chat_is_answered_by_its_completion_and_never_by_its_prompt() {
    for (lang, rules, trace) in
        [("en", "classic", false), ("zh", "any-subset", false), ("en", "any-subset", true)]
    {
        let given = json!({"count": 200, "size": 3, "values": "1..24", "unsolvable": 0.2, "lang": lang, "rules": rules, "trace": trace});
        for (row, answer) in rows(given.clone(), Layout::Chat(None)).iter().zip(answers(given)) {
            let judge = |key: &str| {
                check(row[key][0]["content"].as_str().unwrap(), &answer.puzzle, Default::default())
            };
            assert!(judge("completion").is_correct(), "{row}");
            assert_eq!(judge("prompt").score(0.1), 0.0, "{row}");
        }
    }
}

#[test]
fn rows_for_trainers_have_one_shape_whatever_the_rules() {
    fn shape(value: &Value) -> Value {
        match value {
            Value::Object(fields) => {
                fields.iter().map(|(name, it)| (name.clone(), shape(it))).collect()
            }
            Value::Array(items) => json!([shape(&items[0])]),
            other => {
                json!([other.is_string(), other.is_boolean(), other.is_i64(), other.is_null()])
            }
        }
    }
    for layout in [Layout::Verl(None), Layout::Chat(None)] {
        let shapes = ["classic", "countdown", "whole,ops=+-,faces-as-10"]
            .map(|rules| shape(&rows(json!({"count": 1, "rules": rules}), layout.clone())[0]));
        assert!(shapes.iter().all(|it| *it == shapes[0]), "{shapes:?}");
    }
    let halves = rows(json!({"count": 20, "values": "1/2,1..9"}), Layout::Chat(None));
    assert!(halves.iter().flat_map(|row| row["cards"].as_array().unwrap()).all(Value::is_string));
}

#[test]
fn a_template_must_state_the_puzzle() {
    let layout = Layout::Verl(Some(r"{cards} to {target} in \boxed{}. {rules}".parse().unwrap()));
    let row = &rows(json!({"count": 1, "values": "6", "ops": "+"}), layout)[0];
    assert!(
        row["prompt"][0]["content"]
            .as_str()
            .unwrap()
            .starts_with(r"6, 6, 6, 6 to 24 in \boxed{}. Use each")
    );
    assert!("Make {target}".parse::<make24_dataset::Template>().is_err());
    let set = PuzzleSet::new(options(json!({"targets": "1..9"}))).unwrap();
    assert!(set.rows(&Layout::Chat("Use {cards}".parse().ok())).is_err());
}
