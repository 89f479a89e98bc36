//! The calls that search.

use make24_game::{
    Call, HintOptions, MovesOptions, Outcome, Puzzle, ReachOptions, Record, Ruleset, Searcher,
    SolveOptions, Toggle,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList};

use crate::arguments::{Arguments, Keywords, Optional, refuse};
use crate::errors::{gave_up, row_error};
use crate::object::{Any, number, record};
use crate::running::{in_parallel, patiently};

/// The flags of `solve` that show only in its record. A list of solutions shows the last two.
const RECORD_FLAGS: [&str; 8] =
    ["detail", "all", "closest", "no_closest", "rate", "steps", "limit", "distinct"];
const SEE_DETAILS: &str = ": it is for solve(..., details=True), which gives the whole record";

/// One solution as a string, or None if there is none. For up to four cards it is the simplest.
///
/// With details=True it gives the record of `make24 solve --json`, and takes all its flags.
#[pyfunction]
#[pyo3(signature = (cards, target=None, *, details=false, **options))]
pub fn solve<'py>(
    cards: &Any<'py>,
    target: Optional<'_, '_>,
    details: bool,
    options: Option<&Keywords<'_>>,
) -> PyResult<Any<'py>> {
    let call = if details { Arguments::new(options)? } else { without(options, &RECORD_FLAGS)? };
    match ask(&call, cards, target)? {
        solved if details => record(cards.py(), &solved),
        solved => first(solved).into_bound_py_any(cards.py()),
    }
}

/// The distinct solutions as strings, simplest first, or the first `limit` of them.
///
/// `distinct` is "tree", "commutative", "algebraic" or "essential".
#[pyfunction]
#[pyo3(signature = (cards, target=None, **options))]
pub fn solve_all(
    cards: &Any<'_>,
    target: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Vec<String>> {
    let mut call = without(options, &RECORD_FLAGS[..6])?;
    call.options.query.all = true;
    Ok(ask(&call, cards, target)?.solutions.unwrap_or_default())
}

/// What `solve` gives for each of `hands`, computed in parallel.
///
/// `target` is one for all, or a sequence with one for each hand.
#[pyfunction]
#[pyo3(signature = (hands, target=None, *, details=false, **options))]
pub fn solve_many<'py>(
    hands: &Any<'py>,
    target: Optional<'_, 'py>,
    details: bool,
    options: Option<&Keywords<'_>>,
) -> PyResult<Bound<'py, PyList>> {
    let call = if details { Arguments::new(options)? } else { without(options, &RECORD_FLAGS)? };
    let (py, SolveOptions { common, .. }) = (hands.py(), &call.options);
    let rows =
        call.hands(common, ("hands", hands), target, |it| Ok((common.puzzle(&it)?, it.ruleset)))?;
    let solve = |searcher: &mut Searcher, (puzzle, ruleset): &(Puzzle, Ruleset)| {
        let answer = searcher.answer(puzzle.clone(), call.options.query_under(*ruleset));
        answer.gave_up.map_or_else(|| Ok(answer.record(*ruleset)), |reason| Err(reason.into()))
    };
    if details {
        return in_parallel(py, &common.search, rows, solve, |it| record(py, &it));
    }
    let job = |searcher: &mut Searcher, row: &_| solve(searcher, row).map(first);
    in_parallel(py, &common.search, rows, job, |it| it.into_bound_py_any(py))
}

/// Every value that the cards make, ascending, each an int or a Fraction.
///
/// `targets`, such as range(1, 101) or "1..100", keeps only those whole numbers. With
/// solutions=True the values are the keys of a dict, which gives an expression for each.
#[pyfunction]
#[pyo3(signature = (cards, targets=None, **options))]
pub fn reachable<'py>(
    cards: &Any<'py>,
    targets: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Any<'py>> {
    refuse(options, &["target"], "")?;
    let (py, mut call) = (cards.py(), Arguments::<ReachOptions>::new(options)?);
    targets.map_or(Ok(()), |targets| call.set("targets", targets))?;
    let Record { reachable, solutions, .. } = ask(&call, cards, None)?;
    let values = reachable.iter().flatten().flatten().map(|value| number(py, value));
    let values = values.collect::<PyResult<Vec<_>>>()?;
    match solutions {
        Some(solutions) => values.into_iter().zip(solutions).into_py_dict(py).map(Bound::into_any),
        None => values.into_bound_py_any(py),
    }
}

/// A hint for a hand or for the numbers left in mid-game, as a dict.
///
/// It holds "solvable" and "message". With level=2 it adds a next "step" and the numbers "left"
/// after it, and with level=3 the "solution" and its "steps".
#[pyfunction]
#[pyo3(signature = (cards, target=None, **options))]
pub fn hint<'py>(
    cards: &Any<'py>,
    target: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Any<'py>> {
    record(cards.py(), &ask::<HintOptions>(&Arguments::new(options)?, cards, target)?)
}

/// Each legal move, as a dict whose "moves" have a "step", the numbers "left", and "winnable".
#[pyfunction]
#[pyo3(signature = (cards, target=None, **options))]
pub fn moves<'py>(
    cards: &Any<'py>,
    target: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Any<'py>> {
    record(cards.py(), &ask::<MovesOptions>(&Arguments::new(options)?, cards, target)?)
}

/// How hard a hand is for a person, or None if it has no solution.
///
/// The dict holds a "score" from 0 to 1, a "level" from "easy" to "expert", and "reasons".
#[pyfunction]
#[pyo3(signature = (cards, target=None, **options))]
pub fn rate<'py>(
    cards: &Any<'py>,
    target: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Any<'py>> {
    refuse(options, &["notation"], SEE_DETAILS)?;
    let mut call = without(options, &RECORD_FLAGS)?;
    call.options = SolveOptions::rating(call.options.common);
    record(cards.py(), &ask(&call, cards, target)?.difficulty.flatten())
}

/// The options of `solve`, for a function that gives only a part of its record.
fn without(options: Option<&Keywords<'_>>, flags: &[&str]) -> PyResult<Arguments<SolveOptions>> {
    refuse(options, flags, SEE_DETAILS)?;
    let mut call = Arguments::<SolveOptions>::new(options)?;
    call.options.query.closest = Toggle(Some(false));
    Ok(call)
}

fn first(record: Record) -> Option<String> {
    record.solutions?.pop()
}

fn ask<C: Call<Record: Send>>(
    call: &Arguments<C>,
    cards: &Any<'_>,
    target: Optional<'_, '_>,
) -> PyResult<C::Record> {
    let common = call.options.common();
    let hand = call.hand(common, cards, target)?;
    let asked = patiently(cards.py(), &common.search, |it| call.options.record(it, &hand))?;
    match asked.map_err(row_error)? {
        (_, Outcome::GaveUp(limit)) => Err(gave_up(limit)),
        (record, _) => Ok(record),
    }
}
