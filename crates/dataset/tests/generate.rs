//! Generated sets: no repeats, no leaks, exact filters, and an end to every request.

use std::collections::HashSet;
use std::time::Duration;

use make24_dataset::{
    DeckOptions, Format, GenerateError, GenerateOptions, Preset, PuzzleSet, Record, RuleOptions,
    Split, Targets, Threads,
};
use make24_game::Level;
use make24_solver::{Engine, Frac, Rules, Solver};

fn options(count: u64, seed: u64) -> GenerateOptions {
    GenerateOptions { count, seed, ..GenerateOptions::default() }
}

fn records(options: GenerateOptions) -> Vec<Record> {
    PuzzleSet::new(options).unwrap().rows().map(|row| row.unwrap().record).collect()
}

fn hand(record: &Record) -> Vec<Frac> {
    let mut cards = record.puzzle.cards().to_vec();
    cards.sort();
    cards
}

fn hands(options: GenerateOptions) -> HashSet<Vec<Frac>> {
    records(options).iter().map(hand).collect()
}

fn supply(options: GenerateOptions) -> u64 {
    match PuzzleSet::new(GenerateOptions { count: 1_000_000, ..options }) {
        Err(GenerateError::TooFew { exist, .. }) => exist,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_solvable_hand_comes_once_and_no_more_can_be_had() {
    assert_eq!(hands(options(1362, 1)).len(), 1362);
    let error = PuzzleSet::new(options(1363, 1)).unwrap_err().to_string();
    assert_eq!(error, "asked for 1363 solvable puzzles, but only 1362 exist that fit");
    assert_eq!(supply(GenerateOptions { unsolvable: 1.0, ..options(0, 1) }), 1820 - 1362);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let bytes = |threads| {
        let (targets, threads) = (Targets::new(1, 100), Threads(threads));
        let options = GenerateOptions { targets, threads, unsolvable: 0.1, ..options(6000, 5) };
        let mut bytes = Vec::new();
        PuzzleSet::new(options).unwrap().write(Format::Jsonl, &mut bytes, |_| {}).unwrap();
        bytes
    };
    assert!(bytes(1) == bytes(3));
}

#[test]
fn a_smaller_set_is_the_start_of_a_larger_one() {
    assert_eq!(records(options(10, 3)), records(options(50, 3))[..10]);
}

#[test]
fn neighbouring_seeds_share_only_what_chance_gives() {
    let first = hands(options(200, 0));
    for seed in 1..6 {
        // Chance gives 200 * 200 / 1362, about 29.
        let shared = hands(options(200, seed)).intersection(&first).count();
        assert!((12..48).contains(&shared), "seed {seed}: {shared}");
    }
}

#[test]
fn train_and_test_divide_the_hands_whatever_the_seed_and_the_target() {
    let part = |split, count, seed| GenerateOptions { split: Some(split), ..options(count, seed) };
    let [train, test] = [Split::Train, Split::Test].map(|split| supply(part(split, 0, 0)));
    // These figures pin the hash, which no release may change.
    assert_eq!((train, test), (1070, 292));
    let train = hands(part(Split::Train, train, 1));
    assert!(train.is_disjoint(&hands(part(Split::Test, test, 2))));
    let targets = Targets::new(1, 50);
    assert!(train.is_disjoint(&hands(GenerateOptions { targets, ..part(Split::Test, 3000, 3) })));
}

#[test]
fn filters_hold_on_every_row() {
    let (levels, solutions) = (vec![Level::Medium, Level::Hard], Targets::new(2, 3));
    for record in records(GenerateOptions { levels: levels.clone(), solutions, ..options(99, 0) }) {
        assert!(levels.contains(&record.difficulty.as_ref().unwrap().level));
        assert!((2..=3).contains(&record.solutions().len()));
    }
    let of_level = |&level| supply(GenerateOptions { levels: vec![level], ..options(0, 0) });
    assert_eq!(Level::ALL.iter().map(of_level).sum::<u64>(), 1362);
}

#[test]
fn the_unsolvable_share_is_exact_proven_and_spread_out() {
    let records = records(GenerateOptions { unsolvable: 0.25, ..options(200, 4) });
    let mut other_engine = Solver::new().with_engine(Engine::Shapes);
    for record in &records {
        assert_eq!(record.solvable(), other_engine.is_solvable(&record.puzzle).ok());
    }
    let misses = |records: &[Record]| records.iter().filter(|it| it.difficulty.is_none()).count();
    assert_eq!(misses(&records), 50);
    assert!((15..35).contains(&misses(&records[..100])));
    for share in [-0.1, 1.5, f64::NAN] {
        let set = PuzzleSet::new(GenerateOptions { unsolvable: share, ..options(1, 0) });
        assert!(matches!(set, Err(GenerateError::Share(_))));
    }
}

#[test]
fn excluded_hands_never_come_up_in_any_order() {
    let known = records(options(300, 8));
    let exclude: Vec<_> = known.iter().map(|it| it.puzzle.cards().to_vec()).collect();
    assert_eq!(supply(GenerateOptions { exclude: exclude.clone(), ..options(0, 0) }), 1062);
    let rest = hands(GenerateOptions { exclude, ..options(1062, 9) });
    assert!(known.iter().all(|record| !rest.contains(&hand(record))));
}

#[test]
fn countdown_deals_its_tiles_and_targets() {
    let settings = RuleOptions { preset: Preset::Countdown, ..RuleOptions::default() }.resolve();
    for record in records(GenerateOptions { settings, ..options(40, 0) }) {
        let (hand, puzzle) = (hand(&record), &record.puzzle);
        assert!(hand.windows(3).all(|three| three[0] != three[2]), "{puzzle:?}");
        assert!(hand.windows(2).all(|two| two[0] != two[1] || two[0] <= 10.into()), "{puzzle:?}");
        assert!((101..=999).contains(&puzzle.target().to_i64().unwrap()));
        assert_eq!(puzzle.rules(), Rules::COUNTDOWN);
        assert_eq!(record.solutions()[0].eval().as_ref(), Ok(puzzle.target()));
    }
}

#[test]
fn a_deck_too_large_to_go_through_is_sampled() {
    let deck = DeckOptions { values: Some("1..10000000".into()), ..DeckOptions::default() };
    let patience = Duration::from_millis(1);
    let set = PuzzleSet::new(GenerateOptions { deck: deck.clone(), patience, ..options(9, 0) });
    assert!(matches!(set, Err(GenerateError::TooRare { found: 0, .. })), "{set:?}");
    assert_eq!(hands(GenerateOptions { deck, unsolvable: 1.0, ..options(9, 0) }).len(), 9);
}
