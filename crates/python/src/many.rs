//! Calls on many hands at once.

use make24_dataset::{Settings, Threads, in_order};
use make24_solver::Puzzle;
use pyo3::prelude::*;

use crate::{numbers, value_error};

/// Hands are read, and results handed over, this many at a time. That bounds the memory besides
/// the results, and the wait for a signal.
pub const ROWS_IN_CHUNK: usize = 1 << 13;

/// The puzzles of `hands`. `target` is one for all, or a sequence with one for each.
pub fn puzzles<'py>(
    hands: &Bound<'py, PyAny>,
    target: Option<&Bound<'py, PyAny>>,
    settings: Settings,
) -> PyResult<impl Iterator<Item = PyResult<Puzzle>> + use<'py>> {
    let mut hands = numbers::items(hands, "hands")?;
    let mut targets = target.and_then(|it| numbers::items(it, "target").ok());
    let (target, mut place) = (target.cloned(), 0);
    Ok(std::iter::from_fn(move || {
        let (hand, target) = match (hands.next(), targets.as_mut().map(Iterator::next)) {
            (None, None | Some(None)) => return None,
            (Some(hand), None) => (hand, Ok(target.clone())),
            (Some(hand), Some(Some(target))) => (hand, target.map(Some)),
            _ => return Some(Err(value_error("there must be as many targets as hands"))),
        };
        place += 1;
        Some(hand.and_then(|hand| {
            let puzzle = numbers::puzzle(&hand, target?.as_ref(), &settings);
            puzzle.map_err(|error| at_index(hand.py(), error, place - 1))
        }))
    }))
}

/// Says which hand a `ValueError` or a `TypeError` is about.
#[cold]
fn at_index(py: Python<'_>, error: PyErr, index: usize) -> PyErr {
    use pyo3::exceptions::{PyTypeError, PyValueError};
    let kind = error.get_type(py);
    match kind.is(py.get_type::<PyValueError>()) || kind.is(py.get_type::<PyTypeError>()) {
        true => PyErr::from_type(kind, format!("hands[{index}]: {}", error.value(py))),
        false => error,
    }
}

/// Maps `rows` in parallel and in order, up to the first error. Each thread calls `start` once.
pub fn map<Row: Sync, T: Send, E: Send, Job: FnMut(&Row) -> Result<T, E>>(
    mut rows: &[Row],
    threads: Threads,
    start: impl Fn() -> Job + Sync,
) -> Result<Vec<T>, E> {
    let mut results = Vec::with_capacity(rows.len());
    let take = |most: usize| rows.split_off(..most.min(rows.len())).filter(|it| !it.is_empty());
    let start = || {
        let mut job = start();
        move |piece: &[Row], block: &mut Vec<Result<T, E>>| {
            for row in piece {
                block.push(job(row));
                if let Some(Err(_)) = block.last() {
                    break;
                }
            }
        }
    };
    let deliver = |block: &mut Vec<_>| {
        block.drain(..).try_for_each(|it: Result<T, E>| it.map(|it| results.push(it)))
    };
    in_order(threads, take, start, deliver).map(|()| results)
}
