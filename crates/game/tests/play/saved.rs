//! Storing a game and reading it back.

use make24_game::{Game, Language, Notation, Op, View};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::{countdown, puzzle, random_puzzles};

fn view(game: &Game) -> View {
    game.view(Language::English, Notation::Ascii)
}

/// Takes any turn, legal or not.
fn fumble(game: &mut Game, random: &mut ChaCha8Rng) {
    match random.random_range(0..16) {
        0 => _ = game.undo(),
        1 => _ = game.declare(),
        2 => _ = game.claim_no_solution(),
        3 if random.random() => game.give_up(),
        4 => {
            _ = game.tap(
                *Op::ALL.choose(random).unwrap(),
                &[random.random_range(0..4), random.random_range(0..4)],
            )
        }
        5 => _ = game.other_solutions(0).and_then(|_| game.solution()),
        ..=9 => {
            if let Some(step) = game.hint().ok().and_then(|hint| hint.steps.into_iter().next()) {
                game.play(&step.to_string())
                    .unwrap_or_else(|it| panic!("{step} in {}: {it}", game.puzzle()));
            }
        }
        _ => {
            if let Some(played) = game.position().moves().choose(random) {
                assert_eq!(game.ending().is_none(), game.tap(played.op(), played.places()).is_ok());
            }
        }
    }
}

#[test]
fn a_game_reads_back_the_same_after_any_turn() {
    let (mut random, mut ended) = (ChaCha8Rng::seed_from_u64(8), 0);
    for puzzle in random_puzzles(8, 500).filter(|it| it.cards().len() <= 5) {
        let mut game = Game::new(puzzle).unwrap();
        for _ in 0..10 {
            fumble(&mut game, &mut random);
            let saved = serde_json::to_string(&game).unwrap();
            let read: Game =
                serde_json::from_str(&saved).unwrap_or_else(|it| panic!("{it}: {saved}"));
            assert_eq!((view(&read), serde_json::to_string(&read).unwrap()), (view(&game), saved));
            game = read;
        }
        ended += usize::from(game.ending().is_some());
    }
    assert!(ended > 100, "{ended}");
}

#[test]
fn an_answer_with_no_moves_of_its_own_is_kept() {
    let mut game = Game::new(puzzle("2 3 5 9")).unwrap();
    game.play("<think>2 + 2</think> Answer: -(5 - 9) * 3 * 2").unwrap();
    let read: Game = serde_json::from_value(serde_json::to_value(&game).unwrap()).unwrap();
    assert!(read.points() > 0 && view(&read) == view(&game));
}

/// This is format 1, which later versions must still read.
fn stored() -> Value {
    json!({
        "format": 1, "cards": [100, 7, 6, 10, 1, 2], "target": 705, "rules": "countdown",
        "level": "easy", "hides_level": false, "moves": [["*", [0, 1]]], "nearest": [["*", [0, 1]]],
        "penalties": 1, "hinted": 1, "ending": null,
    })
}

#[test]
fn the_stored_form_is_stable() {
    let mut game = Game::new(countdown("100 7 6 10 1 2 = 705")).unwrap();
    game.tap(Op::Mul, &[0, 1]).unwrap();
    game.hint().unwrap();
    assert_eq!(serde_json::to_value(&game).unwrap(), stored());
}

#[test]
fn damaged_state_is_refused() {
    for (field, value, cause) in [
        ("format", json!(2), "format 2"),
        ("cards", json!([]), "at least one card"),
        ("cards", json!(vec![1; 21]), "too many cards"),
        ("target", json!("1/0"), "zero"),
        ("rules", json!("chess"), "chess"),
        ("moves", json!([["*", [0, 6]]]), "on the table"),
        ("moves", json!([["*", [0]]]), "on the table"),
        ("moves", json!([["/", [0, 1]]]), "fraction"),
        ("moves", json!([["%", [0, 1]]]), "operator"),
        ("moves", json!(vec![("neg", [0]); 201]), "200 moves"),
        ("moves", json!([["*", [0, 1]], ["+", [4, 0]], ["-", [3, 1]]]), "ending"),
        ("nearest", json!([["+", [0, 1]]]), "not near"),
        ("ending", json!("solved"), "ending"),
        ("ending", json!("no_solution"), "ending"),
        ("answer", json!("100 * 7"), "ending"),
        ("hinted", json!(4), "hints"),
        ("penalties", json!(0), "hints"),
        ("points", json!(99), "unknown field"),
    ] {
        let mut damaged = stored();
        damaged[field] = value;
        let error = serde_json::from_value::<Game>(damaged).unwrap_err().to_string();
        assert!(error.contains(cause), "{field}: {error}");
    }
    for field in ["format", "cards", "target", "rules", "level", "moves", "penalties", "ending"] {
        let mut damaged = stored();
        damaged.as_object_mut().unwrap().remove(field);
        assert!(serde_json::from_value::<Game>(damaged).is_err(), "{field}");
    }
}

#[test]
fn whatever_damage_is_read_can_be_played_on() {
    let (mut random, mut read) = (ChaCha8Rng::seed_from_u64(9), 0);
    let saved = stored().to_string().into_bytes();
    for _ in 0..4_000 {
        let mut damaged = saved.clone();
        damaged[random.random_range(0..saved.len())] =
            *b"0123456789-+*/ ,[]\"".choose(&mut random).unwrap();
        if let Ok(mut game) = serde_json::from_slice::<Game>(&damaged) {
            (0..4).for_each(|_| fumble(&mut game, &mut random));
            assert!(view(&game).points <= 10);
            read += 1;
        }
    }
    assert!(read > 50, "{read}");
}
