//! The reward functions, in the shapes that the trainers call.

use std::sync::LazyLock;

use make24_game::plumbing::known_field;
use make24_game::{Datum, JudgeOptions, Shape, Verdict};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pyo3::{IntoPyObjectExt, intern};

use crate::arguments::{Arguments, Keywords, Optional, is_field_option, is_json};
use crate::check::judge;
use crate::errors::{unexpected, value_error};
use crate::object::{Any, Object, is_sequence, sequence, type_error};

/// verl's reward function: 1.0 for a correct answer, else 0.0. No text can make it raise.
///
/// `ground_truth` holds "numbers" and "target", and may hold "rules" and "solvable". A wrong but
/// marked calculation earns `format_score`. With details=True it gives a dict of "score", "acc"
/// and "reason". It takes the options of `check`.
#[pyfunction]
#[pyo3(signature = (
    data_source, solution_str, ground_truth, extra_info=None, *, format_score=0.0, details=false,
    reward_router_address=None, reward_model_tokenizer=None, **options
))]
#[expect(clippy::too_many_arguments, reason = "verl passes them by name")]
pub fn compute_score<'py>(
    data_source: &Any<'_>,
    solution_str: &Any<'_>,
    ground_truth: &Any<'py>,
    extra_info: Optional<'_, '_>,
    format_score: f64,
    details: bool,
    reward_router_address: Optional<'_, '_>,
    reward_model_tokenizer: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Any<'py>> {
    // These say nothing about the puzzle.
    let _ = (data_source, extra_info, reward_router_address, reward_model_tokenizer);
    // Other data sets keep a bare answer here, which must not be taken for cards.
    match Object(ground_truth.clone()).shape() {
        Shape::Map => {}
        Shape::Text(text) if is_json(&text) => {}
        _ => return Err(type_error("ground_truth", "a dict", ground_truth)),
    }
    static USUAL: LazyLock<Arguments<JudgeOptions>> = LazyLock::new(Arguments::default);
    let py = ground_truth.py();
    let call = if options.is_some() { &Arguments::new(options)? } else { &*USUAL };
    let verdict = judge(call, solution_str, ground_truth, None)?.unwrap_or_else(Verdict::from);
    if !details {
        return verdict.score(format_score).into_bound_py_any(py);
    }
    let scores = PyDict::new(py);
    scores.set_item(intern!(py, "score"), verdict.score(format_score))?;
    scores.set_item(intern!(py, "acc"), f64::from(verdict.is_correct()))?;
    scores.set_item(intern!(py, "reason"), verdict.reason.name())?;
    Ok(scores.into_any())
}

/// TRL's reward function: for each plain or chat completion, 1.0 if it is correct, else 0.0.
///
/// A keyword with a value for each completion is a column of the data set. The columns hold what
/// the ground truth of `compute_score` holds, or hold that ground truth. The other keywords are
/// the options of `check`. No text can make it raise.
#[pyfunction]
#[pyo3(signature = (completions, *, format_score=0.0, **columns))]
pub fn trl_reward<'py>(
    completions: &Any<'py>,
    format_score: f64,
    columns: Option<&Keywords<'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, keywords) = (completions.py(), columns.into_iter().flatten());
    let completions = sequence(completions, "completions")?.collect::<PyResult<Vec<_>>>()?;
    let (mut call, count) = (Arguments::<JudgeOptions>::default(), completions.len());
    let (row, mut columns) = (PyDict::new(py), Vec::new());
    for (key, value) in keywords {
        let name = key.extract()?;
        if is_sequence(&value) && !is_field_option(name) {
            let column = value.try_iter()?.take(count + 1).collect::<PyResult<Vec<_>>>()?;
            if column.len() == count {
                columns.push((key, column));
                continue;
            } else if known_field(name).is_some() {
                return Err(value_error(format_args!("the column {name} must have {count} rows")));
            }
        }
        // TRL also passes objects of its own, but a plain value is an option or else a slip.
        let is_plain = matches!(
            Object(value.clone()).shape(),
            Shape::Bool(_) | Shape::Number(_) | Shape::Text(_)
        );
        if call.set(name, py.None().bind(py)).is_ok() {
            call.set(name, &value)?;
        } else if is_plain && known_field(name).is_none() {
            return Err(unexpected(name, ""));
        } else {
            row.set_item(key, value)?;
        }
    }
    let scores = PyList::empty(py);
    for (index, completion) in completions.iter().enumerate() {
        columns.iter().try_for_each(|(name, column)| row.set_item(name, &column[index]))?;
        let verdict = judge(&call, completion, &row, None)?.unwrap_or_else(Verdict::from);
        scores.append(verdict.score(format_score))?;
        py.check_signals()?;
    }
    Ok(scores)
}
