//! The calls that judge answers, and the verdict as an object.

use std::borrow::Cow;

use make24_game::{
    Frac, GaveUp, Hand, JudgeOptions, Language, Limit, Puzzle, Reason, Replies, Searcher,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyString, PyType};

use crate::arguments::{Arguments, Keywords, Optional, refuse};
use crate::errors::{gave_up, row_error, value_error};
use crate::object::{Any, Object, number, record, sequence, type_error};
use crate::running::{briefly, in_parallel, patiently};

/// Less text than this is judged sooner than the GIL could be handed over.
const LITTLE_TEXT: usize = 16 << 10;

/// Judges the answer in a reply: a bare expression, all that a model wrote, or a chat.
///
/// Any text gets a Verdict. Only a claim that there is no solution can raise GaveUp.
#[pyfunction]
#[pyo3(signature = (answer, cards, target=None, **options))]
pub fn check(
    answer: &Any<'_>,
    cards: &Any<'_>,
    target: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Verdict> {
    let call = Arguments::new(options)?;
    let verdict = judge(&call, answer, cards, target)?.map_err(gave_up)?;
    Ok(Verdict::worded(verdict, call.options.common.lang))
}

/// Judges a worked solution with one step a line, such as "4 + 8 = 12 (left: 4 6 12)".
///
/// The dict holds "correct", "reason", "value" and "message", the first "wrong_step", the step
/// that the game was "lost_at", and "labels" for the steps.
#[pyfunction]
#[pyo3(signature = (answer, cards, target=None, **options))]
pub fn check_steps<'py>(
    answer: &Any<'py>,
    cards: &Any<'_>,
    target: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Any<'py>> {
    refuse(options, &["steps"], "")?;
    let mut call = Arguments::<JudgeOptions>::new(options)?;
    call.options.steps = true;
    let verdict = judge(&call, answer, cards, target)?.map_err(gave_up)?;
    record(answer.py(), &verdict.record(call.options.common.lang))
}

/// What `check` gives for each answer and the hand at the same index, computed in parallel.
///
/// `target` is one for all, or a sequence with one for each hand.
#[pyfunction]
#[pyo3(signature = (answers, hands, target=None, **options))]
pub fn check_many<'py>(
    answers: &Any<'py>,
    hands: &Any<'py>,
    target: Optional<'_, 'py>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, call) = (answers.py(), Arguments::<JudgeOptions>::new(options)?);
    let (common, mut answers) = (&call.options.common, sequence(answers, "answers")?);
    let mut hands =
        call.hands(common, ("hands", hands), target, |it| Ok((common.puzzle(&it)?, it)))?;
    let rows = std::iter::from_fn(|| match (answers.next(), hands.next()) {
        (None, None) => None,
        (Some(answer), Some(hand)) => {
            Some(answer.and_then(|it| Ok((text(&Object(it))?.into_owned(), hand?))))
        }
        _ => Some(Err(value_error("there must be as many answers as hands"))),
    });
    let job = |searcher: &mut Searcher, (text, (puzzle, hand)): &(String, (Puzzle, Hand))| {
        let verdict = call.options.judge_text(searcher, hand, puzzle, text);
        verdict.map(|it| Verdict::worded(it, common.lang)).map_err(Limit::from)
    };
    in_parallel(py, &common.search, rows, job, |it| it.into_bound_py_any(py))
}

/// Judges one reply. The GIL is given up only for a long text or a long search.
#[inline]
pub fn judge(
    call: &Arguments<JudgeOptions>,
    reply: &Any<'_>,
    cards: &Any<'_>,
    target: Optional<'_, '_>,
) -> PyResult<Result<make24_game::Verdict, GaveUp>> {
    let (common, reply) = (&call.options.common, Object(reply.clone()));
    let hand = call.hand(common, cards, target)?;
    let (puzzle, text) = (common.puzzle(&hand).map_err(row_error)?, text(&reply)?);
    let work = |searcher: &mut Searcher| call.options.judge_text(searcher, &hand, &puzzle, &text);
    let quick = if text.len() < LITTLE_TEXT { briefly(&common.search, work) } else { None };
    quick.map_or_else(|| patiently(cards.py(), &common.search, work), Ok)
}

#[inline]
fn text<'a>(reply: &'a Object<'_>) -> PyResult<Cow<'a, str>> {
    // A chat is read twice, which an iterator cannot be.
    let is_iterator =
        !reply.0.is_exact_instance_of::<PyString>() && reply.0.is_instance_of::<PyIterator>();
    match (!is_iterator).then(|| Replies::read(reply)).transpose().map_err(row_error)? {
        Some(Replies::One(text)) => Ok(text),
        _ => Err(type_error("a reply", "one text or one chat", &reply.0)),
    }
}

/// The judgement of an answer. It is true when the answer is correct.
#[pyclass(frozen, eq, hash, module = "make24")]
#[derive(PartialEq, Eq, Hash)]
pub struct Verdict {
    reason: Reason,
    value: Option<Frac>,
    /// The reason in words for the player.
    #[pyo3(get)]
    message: String,
}

impl Verdict {
    fn worded(verdict: make24_game::Verdict, language: Language) -> Self {
        Self { message: verdict.text(language), reason: verdict.reason, value: verdict.value }
    }
}

#[pymethods]
impl Verdict {
    /// The value is read from its text, as it may have more digits than a card can.
    #[new]
    fn new(reason: &str, value: Optional<'_, '_>, message: String) -> PyResult<Self> {
        let value = value.map(|it| it.to_string().parse()).transpose().map_err(value_error)?;
        Ok(Self { reason: reason.parse().map_err(value_error)?, value, message })
    }

    /// Whether the answer is correct.
    #[getter]
    fn correct(&self) -> bool {
        self.reason == Reason::Ok
    }

    /// "ok", or the kind of fault, such as "wrong_cards".
    #[getter]
    fn reason(&self) -> &'static str {
        self.reason.name()
    }

    /// The exact value of the answer as an int or a Fraction, or None if it has none.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        self.value.as_ref().map(|value| number(py, value)).transpose()
    }

    fn __bool__(&self) -> bool {
        self.correct()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (&str, Option<String>, &str)) {
        let value = self.value.as_ref().map(Frac::to_string);
        (py.get_type::<Self>(), (self.reason(), value, &self.message))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let value = self.value(py)?.into_pyobject(py)?.repr()?;
        let message = PyString::new(py, &self.message).repr()?;
        Ok(format!("Verdict(reason='{}', value={value}, message={message})", self.reason))
    }
}
