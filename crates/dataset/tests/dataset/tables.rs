//! Decks and tables against a plain enumeration.

use make24_dataset::{DeckOptions, Format, Table, TableOptions};
use make24_game::{Frac, Ruleset};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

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
        let hands: Vec<_> =
            tables.flat_map(Table::chunks).flatten().map(|row| row.cards.to_vec()).collect();
        assert_eq!(hands, plain_hands(&copies, size, unordered), "{deck:?} {unordered}");
    }
}

#[test]
fn chunks_hold_the_rows_that_a_file_holds() {
    for (unordered, targets) in [(false, None), (true, None), (false, Some("20..26"))] {
        let options = serde_json::from_value(
            json!({"unordered": unordered, "targets": targets, "threads": 3}),
        )
        .unwrap();
        let table = Table::new(options).unwrap();
        let (mut file, mut done) = (Vec::new(), 0);
        table.write(Format::Jsonl, &mut file, |rows| done = rows).unwrap();
        assert_eq!(done, table.row_count());

        let text: String = table
            .chunks()
            .flatten()
            .map(|row| serde_json::to_string(&row).unwrap() + "\n")
            .collect();
        assert!(text.as_bytes() == file);
    }
}

#[test]
fn values_are_sorted_merged_and_written_as_they_are_read() {
    let describe = |values: &str| {
        let options = DeckOptions { values: Some(values.into()), ..DeckOptions::default() };
        options.resolve(Ruleset::default()).unwrap().to_string()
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
    let rows = |rules: &str, copies: Option<u8>| {
        let options = json!({"rules": rules, "copies": copies, "unordered": true});
        Table::new(serde_json::from_value(options).unwrap()).unwrap().row_count()
    };
    assert_eq!(rows("countdown", None), 13_243);
    // Six of 14 different tiles, and five of 25 with repeats.
    assert_eq!(rows("countdown", Some(1)), 3_003);
    assert_eq!(rows("krypto", Some(5)), 118_755);
    // The coefficient of x^5 in (1+x+x^2+x^3)^6 (1+...+x^4)^4 (1+x+x^2)^7 (1+x)^8.
    assert_eq!(rows("krypto", None), 93_682);
    // Up to four different cards of 1..9, filled up with tens.
    assert_eq!(rows("faces-as-10", Some(1)), 126 + 84 + 36 + 9 + 1);
}
