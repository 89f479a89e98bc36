//! The functions of the package. `ts/index.ts` documents them.

use std::cell::RefCell;

use make24_game::{
    Answer, Call, Datum, Expr, Hand, Json, Position, PuzzleSet, Record, SearchOptions, Searcher,
    Shape, SolveOptions,
};
use make24_pages::TreeStyle;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Reply, finished, json};
use crate::options::*;

thread_local! {
    /// The next hand is quicker for what the solver remembers of the last.
    static SEARCHER: RefCell<Option<Searcher>> = const { RefCell::new(None) };
}

fn with_searcher<T>(options: &SearchOptions, search: impl FnOnce(&mut Searcher) -> T) -> T {
    SEARCHER.with_borrow_mut(|kept| {
        kept.take_if(|kept| !kept.suits(options));
        search(kept.get_or_insert_with(|| options.searcher()))
    })
}

fn ask<C: Call>(call: &C, cards: &str) -> Result<C::Record, Failure> {
    let hand = call.common().rules.hand(&Json(cards))?;
    let (record, outcome) = with_searcher(&call.common().search, |it| call.record(it, &hand))?;
    finished(outcome).map(|()| record)
}

fn answer(options: &SolveOptions, cards: &str) -> Result<(Hand, Answer), Failure> {
    let hand = options.common.rules.hand(&Json(cards))?;
    let answer = with_searcher(&options.common.search, |it| options.answer(it, &hand))?;
    finished(answer.outcome()).map(|()| (hand, answer))
}

/// Gives a line for each solution, which is quicker to read than JSON.
#[wasm_bindgen]
pub fn solutions(cards: &str, options: &str, all: bool) -> Reply {
    let mut options = if all { ALL.read(options) } else { ONE.read(options) }?;
    (options.query.all, options.query.closest.0) = (all, Some(false));
    let (_, answer) = answer(&options, cards)?;
    let mut lines = String::with_capacity(32 * answer.solutions().len());
    for solution in answer.solutions() {
        solution.write_to(options.query.notation, &mut lines);
        lines.push('\n');
    }
    lines.pop();
    Ok(lines)
}

#[wasm_bindgen(js_name = solveRecord)]
pub fn solve_record(cards: &str, options: &str) -> Reply {
    json(&ask(&RECORD.read(options)?, cards)?)
}

#[wasm_bindgen]
pub fn explain(cards: &str, options: &str) -> Reply {
    #[derive(Serialize)]
    struct Explanation {
        record: Record,
        message: Option<String>,
        workings: Vec<Working>,
    }
    #[derive(Serialize)]
    struct Working {
        solution: String,
        steps: Vec<String>,
        tree: String,
    }

    let (hand, answer) = answer(&RECORD.read(options)?, cards)?;
    let (start, notation) = (Position::new(answer.puzzle.clone()), answer.query.notation);
    let working = |expr: &Expr| Working {
        solution: expr.render(notation),
        steps: start.steps(expr).iter().flatten().map(|step| step.equation(notation)).collect(),
        tree: TreeStyle::Svg.draw(std::slice::from_ref(expr)).to_string(),
    };
    json(&Explanation {
        record: answer.record(hand.ruleset),
        message: answer.verdict_text(),
        workings: answer.shown().iter().map(working).collect(),
    })
}

#[wasm_bindgen]
pub fn rate(cards: &str, options: &str) -> Reply {
    json(&ask(&SolveOptions::rating(RATE.read(options)?.common), cards)?.difficulty)
}

#[wasm_bindgen]
pub fn reachable(cards: &str, options: &str) -> Reply {
    json(&ask(&REACH.read(options)?, cards)?.reachable)
}

#[wasm_bindgen(js_name = reachRecord)]
pub fn reach_record(cards: &str, options: &str) -> Reply {
    json(&ask(&REACH_RECORD.read(options)?, cards)?)
}

#[wasm_bindgen]
pub fn hint(cards: &str, options: &str) -> Reply {
    json(&ask(&HINT.read(options)?, cards)?)
}

#[wasm_bindgen]
pub fn moves(cards: &str, options: &str) -> Reply {
    json(&ask(&MOVES.read(options)?, cards)?)
}

#[wasm_bindgen]
pub fn check(reply: &str, cards: &str, options: &str) -> Reply {
    let options = CHECK.read(options)?;
    let hand = options.common.rules.hand(&Json(cards))?;
    let judged =
        with_searcher(&options.common.search, |it| options.judge(it, &hand, &Json(reply)))?;
    finished(judged.outcome()).and_then(|()| json(&judged))
}

#[wasm_bindgen]
pub fn generate(options: &str) -> Reply {
    let rows = PuzzleSet::new(GENERATE.read(options)?)?.map(|dealt| json(&dealt?.record()));
    Ok(format!("[{}]", rows.collect::<Result<Vec<_>, _>>()?.join(",")))
}

#[wasm_bindgen]
pub fn worksheet(options: &str) -> Reply {
    Ok(WORKSHEET.read(options)?.render()?)
}

#[wasm_bindgen]
pub fn tree(cards: &str, options: &str) -> Reply {
    let options = TREE.read(options)?;
    if let (Err(_), Shape::Text(text)) =
        (options.solve.common.rules.hand(&Json(cards)), Json(cards).shape())
        && let Ok(expr) = Expr::parse_with_faces(&text, options.solve.common.rules.over(None).faces)
    {
        return Ok(options.style.draw(&[expr]).to_string());
    }
    Ok(options.style.draw(answer(&options.solve, cards)?.1.shown()).to_string())
}
