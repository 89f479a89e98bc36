//! The calls that search.

use make24_dataset::{Detail, Query, Searcher, Targets};
use make24_expr::{Distinct, Notation};
use make24_game::HintLevel;
use make24_solver::{GaveUp, Puzzle};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::options::{Keywords, Options, count, parse_text, range};
use crate::records::Dicts;
use crate::running::{Watch, gave_up, on_this_thread};
use crate::{many, numbers};

/// One solution as a string, or None if there is none.
///
/// For up to four cards it is the simplest. `target` defaults to that of the rules, 24.
#[pyfunction]
#[pyo3(signature = (cards, target=None, *, notation="ascii", **options))]
pub fn solve(
    cards: &Bound<'_, PyAny>,
    target: Option<&Bound<'_, PyAny>>,
    notation: &str,
    options: Option<&Keywords<'_>>,
) -> PyResult<Option<String>> {
    let notation = parse_text("notation", notation)?;
    search(cards, target, options, |searcher, puzzle| one(searcher, &puzzle, notation))
}

/// The distinct solutions as strings, simplest first, or the first `limit` of them.
///
/// `distinct` is "tree", "commutative", "algebraic" or "essential".
#[pyfunction]
#[pyo3(signature = (cards, target=None, *, distinct="essential", limit=None, notation="ascii", **options))]
pub fn solve_all(
    cards: &Bound<'_, PyAny>,
    target: Option<&Bound<'_, PyAny>>,
    distinct: &str,
    limit: Option<&Bound<'_, PyAny>>,
    notation: &str,
    options: Option<&Keywords<'_>>,
) -> PyResult<Vec<String>> {
    let distinct: Distinct = parse_text("distinct", distinct)?;
    let (limit, notation) = (count("limit", limit)?, parse_text("notation", notation)?);
    search(cards, target, options, |searcher, puzzle| {
        let solutions =
            searcher.next_hand().simplest(&puzzle, distinct, limit.unwrap_or(usize::MAX))?;
        Ok(solutions.iter().map(|solution| solution.render(notation)).collect())
    })
}

/// What `solve` gives for each of `hands`, computed in parallel.
///
/// `target` is one for all, or a sequence with one for each hand.
#[pyfunction]
#[pyo3(signature = (hands, target=None, *, notation="ascii", **options))]
pub fn solve_many<'py>(
    hands: &Bound<'py, PyAny>,
    target: Option<&Bound<'py, PyAny>>,
    notation: &str,
    options: Option<&Keywords<'_>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, options, watch) = (hands.py(), Options::new(options)?, Watch::default());
    let (notation, searcher) = (parse_text("notation", notation)?, watch.searcher(options.search));
    let mut puzzles = many::puzzles(hands, target, options.settings())?.fuse();
    let solutions = PyList::empty(py);
    loop {
        let chunk = puzzles.by_ref().take(many::ROWS_IN_CHUNK).collect::<PyResult<Vec<_>>>()?;
        if chunk.is_empty() {
            return Ok(solutions);
        }
        let start = || {
            let mut searcher = searcher.clone();
            move |puzzle: &Puzzle| one(&mut searcher, puzzle, notation)
        };
        // A few small hands are solved sooner than threads could be started.
        let found = if chunk.len() <= 200 && chunk.iter().all(|it| it.cards().len() <= 4) {
            on_this_thread(py, options.search, |searcher| {
                chunk.iter().map(|puzzle| one(searcher, puzzle, notation)).collect()
            })?
        } else {
            watch.run(py, || many::map(&chunk, options.threads, start))?.map_err(gave_up)?
        };
        found.into_iter().try_for_each(|solution| solutions.append(solution))?;
    }
}

/// Every value that the cards make, ascending, each an int or a Fraction.
///
/// `targets`, such as range(1, 101) or "1..100", keeps only those whole numbers.
#[pyfunction]
#[pyo3(signature = (cards, targets=None, **options))]
pub fn reachable<'py>(
    cards: &Bound<'py, PyAny>,
    targets: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, targets) = (cards.py(), range::<Targets>("targets", targets)?);
    let any_target = 0_i32.into_pyobject(py)?.into_any();
    let reach = |searcher: &mut Searcher, puzzle| searcher.reach(puzzle, targets).reachable;
    let values = search(cards, Some(&any_target), options, reach)?;
    values.iter().map(|value| numbers::to_python(py, value)).collect()
}

/// A hint for a hand or for the numbers left in mid-game, as a dict.
///
/// It holds "solvable" and "message". Level 2 adds a next "step" and the numbers "left" after it.
/// Level 3 adds the "solution" and its "steps".
#[pyfunction]
#[pyo3(signature = (cards, target=None, *, level=None, **options))]
#[pyo3(text_signature = "(cards, target=None, *, level=1, **options)")]
pub fn hint<'py>(
    cards: &Bound<'py, PyAny>,
    target: Option<&Bound<'_, PyAny>>,
    level: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Bound<'py, PyDict>> {
    let level: HintLevel =
        parse_text("level", &count("level", level)?.unwrap_or(1_u64).to_string())?;
    let record = search(cards, target, options, |searcher, position| {
        let record = searcher.hint(position, level);
        record.hint.as_ref().map_err(|&reason| reason)?;
        Ok(record)
    })?;
    Dicts::default().make(cards.py(), &record)
}

/// How hard a hand is for a person, or None if it has no solution.
///
/// The dict holds a "score" from 0 to 1, a "level" from "easy" to "expert", and "reasons".
#[pyfunction]
#[pyo3(signature = (cards, target=None, **options))]
pub fn rate<'py>(
    cards: &Bound<'py, PyAny>,
    target: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let query = Query { detail: Detail::Solvable, rate: true, ..Query::default() };
    let record = search(cards, target, options, |searcher, puzzle| {
        let record = searcher.record(puzzle, query);
        record.gave_up.map_or(Ok(record), Err)
    })?;
    Dicts::default().make(cards.py(), &record)?.get_item("difficulty")
}

fn one(
    searcher: &mut Searcher,
    puzzle: &Puzzle,
    notation: Notation,
) -> Result<Option<String>, GaveUp> {
    Ok(searcher.next_hand().solve(puzzle)?.map(|solution| solution.render(notation)))
}

/// Reads the arguments that all these calls share, and runs `work` on the puzzle.
fn search<T: Send>(
    cards: &Bound<'_, PyAny>,
    target: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
    work: impl FnOnce(&mut Searcher, Puzzle) -> Result<T, GaveUp> + Send,
) -> PyResult<T> {
    let options = Options::new(options)?;
    let puzzle = numbers::puzzle(cards, target, &options.settings())?;
    on_this_thread(cards.py(), options.search, |searcher| work(searcher, puzzle))
}
