//! A round of play, as a front end drives it.

use make24_game::{
    Advice, Ending, Game, Language, Level, Notation, Op, PlayError, PlayOptions, Preset, Reason,
    Rounds, Session, Solver, rate,
};
use serde_json::json;

use crate::{countdown, puzzle};

fn game(text: &str) -> Game {
    Game::new(puzzle(text)).unwrap()
}

fn table(game: &Game) -> String {
    game.position().numbers().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_preset_deals_every_level_by_its_seed() {
    for &preset in Preset::ALL {
        for &level in Level::ALL {
            let [first, again, other] =
                [1, 1, 2].map(|seed| Game::deal(preset, level, seed).unwrap());
            assert!(first.puzzle() == again.puzzle() && first.puzzle() != other.puzzle());
            assert_eq!(first.puzzle().rules(), preset.rules());
            let rated = rate(&mut Solver::new(), first.puzzle()).unwrap().unwrap();
            assert_eq!((first.level(), rated.level), (Some(level), level));
        }
    }
}

#[test]
fn an_answer_may_be_typed_whole_worked_or_a_step_at_a_time() {
    for lines in [
        &["(10 × 10 − 4) ÷ 4 = 24"][..],
        &["10 * 10 = 100; 100 - 4 = 96; 96 / 4 = 24"],
        &["10 * 10 = 100 (left: 4 4 100)\n100 - 4 = 96\n96 / 4 = 24"],
        &["10*10", "100-4", "96/4"],
        &["T * T - 4", "96 ÷ 4 = 24"],
        &["4 + 4", "(10*10-4)/4"],
        &["4 + 10", "10*10-4", "96/4"],
    ] {
        let mut game = game("4 4 10 10");
        for line in lines {
            assert_eq!(game.ending(), None, "{lines:?}");
            game.play(line).unwrap();
        }
        assert_eq!(
            (game.ending(), game.points(), &*table(&game)),
            (Some(Ending::Solved), 120, "24"),
            "{lines:?}"
        );
        assert_eq!(game.play("24"), Err(PlayError::Over));
    }
}

#[test]
fn a_refused_turn_changes_nothing() {
    let mut game = game("4 4 10 10 = 24 (no-fractions)");
    for (line, reason) in [
        ("4 + 4 + 10 + 10", Reason::WrongValue),
        ("10 * 10 = 101", Reason::WrongValue),
        ("10 * 10 = 100; 100 - 5 = 95", Reason::WrongCards),
        ("10 / 4", Reason::Rule),
        ("4 ^ 4", Reason::Operator),
    ] {
        let Err(PlayError::Wrong(verdict)) = game.play(line) else { panic!("{line}") };
        assert_eq!(verdict.reason, reason, "{line}");
    }
    for line in ["", "24", "4", "no idea", "((("] {
        assert!(game.play(line).is_err(), "{line}");
    }
    for (op, places) in [
        (Op::Div, &[2, 0][..]),
        (Op::Add, &[1, 1]),
        (Op::Add, &[0, 4]),
        (Op::Add, &[]),
        (Op::Root, &[0]),
    ] {
        let refusal = game.tap(op, places).unwrap_err();
        assert_ne!(refusal.text(Language::Chinese), refusal.text(Language::English));
    }
    assert_eq!((&*table(&game), game.undo()), ("4 4 10 10", false));
}

#[test]
fn tapping_plays_the_wider_rules_and_keeps_results_from_being_joined() {
    let mut game = game("1 1 4 = 24 (join,factorials)");
    game.tap(Op::Add, &[0, 1]).unwrap();
    assert!(game.tap(Op::Join, &[1, 0]).is_err() && game.play("24").is_err());
    assert!(game.undo());
    game.tap(Op::Mul, &[0, 1]).unwrap();
    game.tap(Op::Factorial, &[0]).unwrap();
    assert_eq!(game.tap(Op::Mul, &[1, 0]).unwrap().to_string(), "24 * 1 = 24 (left: 24)");
    assert_eq!(game.ending(), Some(Ending::Solved));
}

#[test]
fn hints_grow_on_one_position_and_each_costs_a_third() {
    let mut game = game("4 4 10 10");
    let worth = |game: &Game| game.view(Language::English, Notation::Ascii).worth;
    assert!(matches!(game.hint().unwrap().advice, Advice::Idea(_)));
    game.play("4 + 4").unwrap();
    for _ in 0..2 {
        assert!(!game.hint().unwrap().solvable);
        assert_eq!(worth(&game), Some(40));
    }
    game.undo();
    let hints = [(); 4].map(|()| game.hint().unwrap().steps.len());
    assert_eq!((hints, game.next_hint(), worth(&game)), ([0, 1, 3, 3], None, Some(0)));
}

#[test]
fn no_solution_is_right_just_where_there_is_none() {
    let mut hopeless = game("1 1 1 1");
    hopeless.play("1 + 1").unwrap();
    hopeless.play("无解").unwrap();
    assert_eq!(
        (hopeless.ending(), hopeless.points(), hopeless.solution()),
        (Some(Ending::NoSolution), 90, Ok(None))
    );

    let mut game = game("3 3 8 8").with_hidden_level();
    let view = game.view(Language::English, Notation::Ascii);
    assert_eq!((view.level, view.worth), (None, None));
    assert_eq!(game.play("no solution"), Err(PlayError::Solvable));
    game.play("8/(3-8/3)").unwrap();
    assert_eq!((game.level(), game.points()), (Some(Level::Expert), 80));
}

#[test]
fn countdown_scores_by_distance() {
    let round = || Game::new(countdown("100 7 6 10 1 2 = 705")).unwrap();
    for (line, points) in [
        ("100*7+6-1", 10),
        ("100*7+6", 7),
        ("100*7", 7),
        ("100*7-1", 5),
        ("100*7+1-6", 5),
        ("100*7-6", 0),
    ] {
        let mut game = round();
        game.play(line).unwrap();
        game.give_up();
        assert_eq!(game.points(), points, "{line}");
    }

    let mut game = round();
    assert_eq!(game.declare(), Err(PlayError::NothingToDeclare));
    game.play("100 * 7 + 2").unwrap();
    game.play("(100 - 1) * 7").unwrap();
    game.undo();
    game.hint().unwrap();
    assert_eq!(game.nearest().unwrap().text(Language::English), "702 is 3 away");
    game.declare().unwrap();
    assert_eq!((game.ending(), game.points()), (Some(Ending::Near), 4));
}

#[test]
fn the_other_solutions_come_after_the_end() {
    let mut game = game("1 2 3 4");
    assert_eq!(game.other_solutions(9), Err(PlayError::NotOver));
    assert_eq!(game.solution(), Err(PlayError::NotOver));
    let mut given_up = game.clone();
    given_up.give_up();
    assert_eq!((given_up.points(), given_up.other_solutions(9).unwrap().len()), (0, 3));
    game.play("4 * 3 * 2 / 1").unwrap();
    let others: Vec<_> = game.other_solutions(9).unwrap().iter().map(ToString::to_string).collect();
    assert!(others.len() == 2 && others.iter().all(|it| it.contains('+')), "{others:?}");
    assert_eq!(game.other_solutions(1).unwrap().len(), 1);
}

#[test]
fn a_session_keeps_the_score_and_the_streak() {
    let mut session = Session::default();
    for line in ["4*6*1*1", "4*6*1*1", "skip", "4*6*1*1", "4*6"] {
        let mut game = game("1 1 4 6");
        if game.play(line).is_err() {
            game.give_up();
        }
        session.add(&game);
    }
    let totals = json!({"played": 4, "solved": 3, "points": 90, "streak": 1, "best_streak": 2});
    assert_eq!(serde_json::to_value(session).unwrap(), totals);
}

#[test]
fn rounds_hide_every_level_when_some_hands_have_no_solution() {
    let options: PlayOptions = serde_json::from_value(json!({"unsolvable": 0.3})).unwrap();
    let mut games: Vec<Game> = Rounds::new(options).unwrap().map(Result::unwrap).collect();
    assert!(games.len() == 10 && games.iter().all(|game| game.level().is_none()));
    assert_eq!(games.iter_mut().filter_map(|game| game.claim_no_solution().ok()).count(), 3);
}

#[test]
fn the_view_shows_the_table() {
    let mut game = game("4 4 10 10");
    game.play("10 * 10").unwrap();
    let mut view = serde_json::to_value(game.view(Language::Chinese, Notation::Unicode)).unwrap();
    assert!(view["rules"].take().as_str().unwrap().contains("每个数"));
    let card = json!({"value": 4, "made": null});
    let expected = json!({
        "cards": [4, 4, 10, 10], "target": 24, "rules": null, "level": "expert",
        "binary_ops": ["+", "-", "*", "/"], "unary_ops": [],
        "table": [card, card, {"value": 100, "made": "10 × 10"}], "steps": ["10 × 10 = 100"],
        "can_undo": true, "is_stuck": false, "can_declare": false, "nearest": null,
        "next_hint": 1, "penalties": 0, "worth": 120, "ending": null, "points": 0,
    });
    assert_eq!(view, expected);
    game.play("100 + 4 + 4").unwrap();
    assert!(game.view(Language::English, Notation::Ascii).is_stuck);
}
