//! Decks and tables against a plain enumeration.

use make24_dataset::{
    DeckOptions, Format, JsonObject, Preset, RuleOptions, Settings, Table, TableOptions, TableRow,
    Threads,
};
use make24_expr::Frac;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Every hand of `size` from values 0, 1, ... with these `copies`, in lexicographic order.
fn plain_hands(copies: &[usize], size: usize, unordered: bool) -> Vec<Vec<Frac>> {
    let digits = |number: usize| -> Vec<usize> {
        (0..size as u32)
            .rev()
            .map(|place| number / copies.len().pow(place) % copies.len())
            .collect()
    };
    (0..copies.len().pow(size as u32))
        .map(digits)
        .filter(|hand| !unordered || hand.is_sorted())
        .filter(|hand| hand.iter().all(|&a| hand.iter().filter(|&&b| a == b).count() <= copies[a]))
        .map(|hand| hand.into_iter().map(Frac::from).collect())
        .collect()
}

fn cards(row: TableRow) -> Vec<Frac> {
    let TableRow::Record(record) = row else { panic!("the table has one target") };
    record.puzzle.cards().to_vec()
}

#[test]
fn the_shards_of_random_decks_hold_every_hand_once_and_in_order() {
    let mut random = ChaCha8Rng::seed_from_u64(24);
    for _ in 0..200 {
        let copies: Vec<usize> =
            (0..random.random_range(1..7)).map(|_| random.random_range(0..4)).collect();
        let (size, unordered) = (random.random_range(1..5), random.random());
        let items: Vec<_> = copies.iter().enumerate().map(|(it, n)| format!("{it}x{n}")).collect();
        let deck = DeckOptions { size: Some(size), values: Some(items.join(",")), copies: None };
        let shards = random.random_range(1..6);
        let shard = |number| {
            let shard = format!("{number}/{shards}").parse().unwrap();
            Table::new(TableOptions {
                deck: deck.clone(),
                unordered,
                shard,
                ..TableOptions::default()
            })
        };
        // A deck without a hand is refused.
        let tables = (1..=shards).filter_map(|number| shard(number).ok());
        let hands: Vec<_> = tables.flat_map(Table::chunks).flatten().map(cards).collect();
        assert_eq!(hands, plain_hands(&copies, size, unordered), "{deck:?} {unordered}");
    }
}

#[test]
fn chunks_hold_the_rows_that_a_file_holds() {
    for (unordered, targets) in [(false, None), (true, None), (false, "20..26".parse().ok())] {
        let options =
            TableOptions { unordered, targets, threads: Threads(3), ..Default::default() };
        let table = Table::new(options).unwrap();
        let (mut file, mut done) = (Vec::new(), 0);
        table.write(Format::Jsonl, &mut file, |rows| done = rows).unwrap();
        assert_eq!(done, table.row_count());

        let mut text = String::new();
        table.chunks().flatten().for_each(|row| JsonObject::write_line(&row, &mut text));
        assert!(text.as_bytes() == file);
    }
}

#[test]
fn values_are_sorted_merged_and_written_as_they_are_read() {
    let describe = |values: &str| {
        let options = DeckOptions { values: Some(values.into()), ..DeckOptions::default() };
        options.resolve(&Settings::default()).unwrap().to_string()
    };
    for (given, expected) in [
        ("3 1,2", "1..3"),
        ("A - K", "1..13"),
        ("-3--1,0", "-3..0"),
        ("1 .. 4, 9x9", "1..4,9"),
        ("0..4,2.5,1/2,7/3", "0,1/2,1..2,7/3,5/2,3..4"),
        ("5x1,1..4x2,6x0", "1..4x2,5x1"),
        ("9223372036854775806..9223372036854775809", "9223372036854775806..9223372036854775809"),
    ] {
        assert_eq!(describe(given), expected);
        assert_eq!(describe(expected), expected);
    }
}

#[test]
fn presets_have_their_decks() {
    let rows = |preset, faces_as_10, copies| {
        let settings = RuleOptions { preset, faces_as_10, ..RuleOptions::default() }.resolve();
        let deck = DeckOptions { copies, ..DeckOptions::default() };
        let options = TableOptions { settings, deck, unordered: true, ..TableOptions::default() };
        Table::new(options).unwrap().row_count()
    };
    assert_eq!(rows(Preset::Countdown, false, None), 13_243);
    // Six of 14 different tiles, and five of 25 with repeats.
    assert_eq!(rows(Preset::Countdown, false, Some(1)), 3_003);
    assert_eq!(rows(Preset::Krypto, false, None), 118_755);
    // Up to four different cards of 1..9, filled up with tens.
    assert_eq!(rows(Preset::Classic, true, Some(1)), 126 + 84 + 36 + 9 + 1);
}
