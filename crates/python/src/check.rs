//! The calls that judge answers.

use std::borrow::Cow;
use std::convert::Infallible;

use make24_dataset::Threads;
use make24_expr::Faces;
use make24_game::{Reason, claims_no_solution};
use make24_solver::Puzzle;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyString};

use crate::options::{Keywords, Options};
use crate::records::Dicts;
use crate::running::on_this_thread;
use crate::verdict::Verdict;
use crate::{many, numbers, type_error, value_error};

/// Less text than this is judged sooner than the GIL could be handed over or a thread started.
const LITTLE_TEXT: usize = 16 << 10;

/// Judges the answer in a reply, which may be a bare expression or all that a model wrote.
///
/// Any text gets a Verdict. Only bad cards or options raise.
#[pyfunction]
#[pyo3(signature = (answer, cards, target=None, **options))]
pub fn check(
    answer: &Bound<'_, PyAny>,
    cards: &Bound<'_, PyAny>,
    target: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Verdict> {
    let settings = Options::new(options)?.settings();
    judge(answer, &numbers::puzzle(cards, target, &settings)?, settings.faces).map(Verdict::from)
}

/// Judges a worked solution with one step a line, such as "4 + 8 = 12 (left: 4 6 12)".
///
/// The dict holds "correct", "reason", "value" and "message", the first "wrong_step", and the step
/// that the game was "lost_at".
#[pyfunction]
#[pyo3(signature = (answer, cards, target=None, **options))]
pub fn check_steps<'py>(
    answer: &Bound<'py, PyAny>,
    cards: &Bound<'_, PyAny>,
    target: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Bound<'py, PyDict>> {
    let options = Options::new(options)?;
    let (settings, steps) = (options.settings(), text(answer)?);
    let puzzle = numbers::puzzle(cards, target, &settings)?;
    let judged = on_this_thread(answer.py(), options.search, |searcher| {
        Ok(make24_game::check_steps(searcher.next_hand(), &steps, &puzzle, settings.faces))
    })?;
    Dicts::default().make(answer.py(), &judged)
}

/// What `check` gives for each answer and the hand at the same index, computed in parallel.
///
/// `target` is one for all, or a sequence with one for each hand.
#[pyfunction]
#[pyo3(signature = (answers, hands, target=None, **options))]
pub fn check_many<'py>(
    answers: &Bound<'py, PyAny>,
    hands: &Bound<'py, PyAny>,
    target: Option<&Bound<'py, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, options) = (answers.py(), Options::new(options)?);
    let faces = options.settings().faces;
    let mut puzzles = many::puzzles(hands, target, options.settings())?.fuse();
    let mut answers = numbers::items(answers, "answers")?.fuse();
    let unequal = || value_error("there must be as many answers as hands");
    let verdicts = PyList::empty(py);
    loop {
        let chunk = answers.by_ref().take(many::ROWS_IN_CHUNK).collect::<PyResult<Vec<_>>>()?;
        if chunk.is_empty() {
            return puzzles.next().map_or(Ok(verdicts), |_| Err(unequal()));
        }
        let mut rows = Vec::with_capacity(chunk.len());
        for answer in &chunk {
            rows.push((text(answer)?, puzzles.next().ok_or_else(unequal)??));
        }
        let is_little = rows.iter().map(|(text, _)| text.len()).sum::<usize>() < LITTLE_TEXT;
        let threads = if is_little { Threads(1) } else { options.threads };
        let job = |(text, puzzle): &(Cow<'_, str>, Puzzle)| {
            Ok::<_, Infallible>(Verdict::from(make24_game::check(text, puzzle, faces)))
        };
        let Ok(judged) = py.detach(|| many::map(&rows, threads, || job));
        judged.into_iter().try_for_each(|verdict| verdicts.append(verdict))?;
        py.check_signals()?;
    }
}

/// verl's reward hook: 1.0 for a correct answer, else 0.0.
///
/// `ground_truth` holds "numbers" and "target", and may hold "rules". If it says "solvable": False,
/// the correct answer is "no solution". A wrong answer that is a well-formed expression earns
/// `format_score`. No text can make this raise.
#[pyfunction]
#[pyo3(signature = (data_source, solution_str, ground_truth, extra_info=None, *, format_score=0.0, **options))]
pub fn compute_score<'py>(
    data_source: &Bound<'_, PyAny>,
    solution_str: &Bound<'_, PyAny>,
    ground_truth: &Bound<'py, PyAny>,
    extra_info: Option<&Bound<'_, PyAny>>,
    format_score: f64,
    options: Option<&Keywords<'_>>,
) -> PyResult<f64> {
    // verl passes these two by name, and they say nothing about the puzzle.
    let _ = (data_source, extra_info);
    let py = ground_truth.py();
    let field = |name: &Bound<'py, PyString>| {
        let found = match (ground_truth.cast::<PyDict>(), ground_truth) {
            (Ok(dict), _) => dict.get_item(name)?,
            (_, other) if other.cast::<PyMapping>().is_ok() => {
                Some(other.call_method1("get", (name,))?)
            }
            (_, other) => return Err(type_error("ground_truth", "a dict", other)),
        };
        Ok(found.filter(|it| !it.is_none()))
    };
    let names = [intern!(py, "numbers"), intern!(py, "nums"), intern!(py, "cards")];
    let cards = names.into_iter().find_map(|name| field(name).transpose());
    let cards = cards.ok_or_else(|| value_error("ground_truth must hold \"numbers\""))??;
    let mut chosen = Options::default();
    field(intern!(py, "rules"))?.map_or(Ok(()), |rules| chosen.set_rules(&rules))?;
    chosen.update(options)?;
    let settings = chosen.settings();
    let puzzle = numbers::puzzle(&cards, field(intern!(py, "target"))?.as_ref(), &settings)?;
    let is_unsolvable = || field(intern!(py, "solvable"))?.map_or(Ok(false), |it| it.eq(false));
    Ok(match judge(solution_str, &puzzle, settings.faces)?.reason {
        Reason::Ok => 1.0,
        reason if reason.is_well_formed() => format_score,
        _ if is_unsolvable()? && claims_no_solution(&text(solution_str)?) => 1.0,
        _ => 0.0,
    })
}

#[inline]
fn judge(
    answer: &Bound<'_, PyAny>,
    puzzle: &Puzzle,
    faces: Faces,
) -> PyResult<make24_game::Verdict> {
    let text = text(answer)?;
    let check = || make24_game::check(&text, puzzle, faces);
    Ok(if text.len() < LITTLE_TEXT { check() } else { answer.py().detach(check) })
}

/// A model's text may hold lone surrogates, and a failed generation may be `None`.
#[inline]
fn text<'a>(answer: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    match answer.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy()),
        Err(_) if answer.is_none() => Ok("".into()),
        Err(_) => Err(type_error("an answer", "a str", answer)),
    }
}
