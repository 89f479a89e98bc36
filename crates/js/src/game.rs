//! A game, which JavaScript holds in its stored form between turns.

use make24_game::{
    Expr, Game, Json, Op, PlayError, PlayOptions, Reason, Rounds, Session, SolveOptions, Step,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Reply, json};
use crate::options::{DEAL, ONE};

/// What `ts/game.ts` asks of a game.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Turn {
    View,
    Play(String),
    Tap(String, Vec<usize>),
    Undo,
    Hint,
    ClaimNoSolution,
    Declare,
    GiveUp,
    Solution,
    OtherSolutions(u64),
    AddTo(Option<Session>),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Nothing,
    Flag(bool),
    Texts(Vec<String>),
    Hint { message: String, solvable: bool, steps: Vec<String> },
    Session(Session),
}

/// A refused turn can cost points, so it gives a game too.
#[derive(Serialize)]
struct Turned {
    game: Game,
    answer: Answer,
    refusal: Option<Refusal>,
}

#[derive(Serialize)]
struct Refusal {
    message: String,
    reason: Option<&'static str>,
}

#[wasm_bindgen(js_name = newGame)]
pub fn new_game(cards: &str, options: &str) -> Reply {
    let common = ONE.read(options)?.common;
    let hand = common.rules.hand(&Json(cards))?;
    let game = Game::with_searcher(common.puzzle(&hand)?, common.search.searcher())?;
    json(&game.with_faces(hand.ruleset.faces))
}

#[wasm_bindgen(js_name = dealGame)]
pub fn deal_game(options: &str) -> Reply {
    let mut rounds = Rounds::new(PlayOptions { rounds: Some(1), deal: DEAL.read(options)? })?;
    json(&rounds.next().expect("one round was asked for")?)
}

#[wasm_bindgen]
pub fn turn(game: &str, turn: &str, options: &str) -> Reply {
    let SolveOptions { query, common, .. } = ONE.read(options)?;
    let (language, notation) = (common.lang, query.notation);
    let mut game: Game = serde_json::from_str(game)
        .map_err(|error| Failure::input(format!("cannot read the stored game: {error}")))?;
    game.set_searcher(common.search.searcher());

    let steps = |steps: &[Step]| steps.iter().map(|it| it.equation(notation)).collect();
    let texts = |all: &[Expr]| Answer::Texts(all.iter().map(|it| it.render(notation)).collect());
    let answer = match serde_json::from_str(turn).map_err(Failure::input)? {
        Turn::View => return json(&game.view(language, notation)),
        Turn::Play(text) => game.play(&text).map(|it| Answer::Texts(steps(&it))),
        Turn::Tap(symbol, places) => {
            let unknown = || Failure::input(format!("there is no operator {symbol:?}"));
            let op = Op::from_symbol(&symbol).ok_or_else(unknown)?;
            game.tap(op, &places).map(|it| Answer::Texts(steps(&[it])))
        }
        Turn::Undo => Ok(Answer::Flag(game.undo())),
        Turn::Hint => game.hint().map(|hint| Answer::Hint {
            message: hint.advice.text(language, notation),
            solvable: hint.solvable,
            steps: steps(&hint.steps),
        }),
        Turn::ClaimNoSolution => game.claim_no_solution().map(|()| Answer::Nothing),
        Turn::Declare => game.declare().map(|()| Answer::Nothing),
        Turn::GiveUp => {
            game.give_up();
            Ok(Answer::Nothing)
        }
        Turn::Solution => game.solution().map(|it| texts(it.as_slice())),
        Turn::OtherSolutions(limit) => {
            game.other_solutions(limit.try_into().unwrap_or(usize::MAX)).map(|it| texts(&it))
        }
        Turn::AddTo(session) => {
            let mut session = session.unwrap_or_default();
            session.add(&game);
            Ok(Answer::Session(session))
        }
    };
    let (answer, refusal) = match answer {
        Ok(answer) => (answer, None),
        Err(PlayError::GaveUp(reason)) => return Err(reason.into()),
        Err(error) => {
            let reason = match &error {
                PlayError::Wrong(verdict) => Some(verdict.reason.name()),
                PlayError::Solvable => Some(Reason::Solvable.name()),
                _ => None,
            };
            (Answer::Nothing, Some(Refusal { message: error.text(language), reason }))
        }
    };
    json(&Turned { game, answer, refusal })
}
