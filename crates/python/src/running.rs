//! Running a search without the GIL, so that other threads go on and Ctrl-C still stops it.
//!
//! No thread outlives a call and no solver is shared between calls on different threads, so the
//! process may fork at any time.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use make24_dataset::plumbing::map_in_order;
use make24_game::{Internal, Interrupt, Limit, SearchOptions, Searcher};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{gave_up, value_error};
use crate::object::Any;

/// How often a search takes the GIL to look for a signal.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// Rows are read, and results handed over, this many at a time. That bounds the memory besides
/// the results, and the wait for a signal.
pub const ROWS_IN_CHUNK: usize = 1 << 13;
/// Work that takes less is done sooner than threads could be started.
const LITTLE_TIME: Duration = Duration::from_micros(300);
const STACK_BYTES: usize = 8 << 20;

/// Where the search on this thread stands.
#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It is to stop as soon as it proves not to be quick.
    Brief,
    /// It goes on until a signal comes. It last looked for one at this time.
    Patient(Option<Instant>),
    Stopped,
}

thread_local! {
    /// Kept from call to call, as it remembers work that makes the next hand quicker.
    static SEARCHER: Cell<Option<Box<Searcher>>> = const { Cell::new(None) };
    static STATE: Cell<State> = const { Cell::new(State::Stopped) };
    static SIGNAL: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Runs `work` on this thread, without the GIL.
pub fn patiently<T: Send>(
    py: Python<'_>,
    search: &SearchOptions,
    work: impl FnOnce(&mut Searcher) -> T + Send,
) -> PyResult<T> {
    let result = py.detach(|| with_searcher(search, State::Patient(None), work));
    SIGNAL.take().map_or(Ok(result), Err)
}

/// Runs `work` here and now, and gives nothing if it turns out to need a long search.
#[inline]
pub fn briefly<T>(search: &SearchOptions, work: impl FnOnce(&mut Searcher) -> T) -> Option<T> {
    let result = with_searcher(search, State::Brief, work);
    (STATE.get() == State::Brief).then_some(result)
}

#[inline]
fn with_searcher<T>(
    search: &SearchOptions,
    state: State,
    work: impl FnOnce(&mut Searcher) -> T,
) -> T {
    // It is taken out while in use, since a signal handler may call in again.
    let mut kept = SEARCHER.take().filter(|kept| kept.suits(search)).unwrap_or_else(|| {
        let interrupt = Internal(Interrupt::new(should_stop));
        Box::new(SearchOptions { interrupt, ..search.clone() }.searcher())
    });
    STATE.set(state);
    let result = work(&mut kept);
    SEARCHER.set(Some(kept));
    result
}

fn should_stop() -> bool {
    let state = match STATE.get() {
        State::Brief | State::Stopped => State::Stopped,
        State::Patient(Some(last)) if last.elapsed() < SIGNAL_INTERVAL => return false,
        State::Patient(None) => State::Patient(Some(Instant::now())),
        State::Patient(Some(_)) => match look_for_signal() {
            Ok(()) => State::Patient(Some(Instant::now())),
            Err(signal) => {
                SIGNAL.set(Some(signal));
                State::Stopped
            }
        },
    };
    STATE.set(state);
    state == State::Stopped
}

fn look_for_signal() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// The list of what `job` gives for each of `rows`, computed in parallel.
pub fn in_parallel<'py, Row: Sync, T: Send>(
    py: Python<'py>,
    search: &SearchOptions,
    rows: impl Iterator<Item = PyResult<Row>>,
    job: impl Fn(&mut Searcher, &Row) -> Result<T, Limit> + Sync,
    convert: impl Fn(T) -> PyResult<Any<'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let (mut rows, mut search, results) = (rows.fuse(), search.clone(), PyList::empty(py));
    let (watch, mut searcher, mut chunk) = (Watch::over(&mut search), None, Vec::new());
    let time_alone = if search.threads == 1 { SIGNAL_INTERVAL } else { LITTLE_TIME };
    loop {
        py.check_signals()?;
        chunk.clear();
        rows.by_ref().take(ROWS_IN_CHUNK).try_for_each(|row| row.map(|row| chunk.push(row)))?;
        if chunk.is_empty() {
            return Ok(results);
        }
        let quick = py.detach(|| {
            let began = Instant::now();
            let early = chunk.iter().take_while(|_| began.elapsed() < time_alone);
            early
                .map_while(|row| briefly(&search, |it| job(it, row)))
                .collect::<Result<Vec<_>, _>>()
        });
        let (quick, mut slow) = (quick.map_err(gave_up)?, Vec::new());
        if quick.len() < chunk.len() {
            let searcher = &*searcher.get_or_insert_with(|| search.searcher());
            let start = || {
                let (mut searcher, job) = (searcher.clone(), &job);
                move |row: &Row| job(&mut searcher, row)
            };
            let rest = &chunk[quick.len()..];
            slow = watch.run(py, || map_in_order(rest, search.threads, start))?.map_err(gave_up)?;
        }
        quick.into_iter().chain(slow).try_for_each(|it| results.append(convert(it)?))?;
    }
}

/// Stops searches on other threads when a signal arrives.
pub struct Watch(Arc<AtomicBool>);

impl Watch {
    /// A watch over the searchers that are made from `search`.
    pub fn over(search: &mut SearchOptions) -> Self {
        let stopped = Arc::new(AtomicBool::new(false));
        let seen = stopped.clone();
        search.interrupt = Internal(Interrupt::new(move || seen.load(Relaxed)));
        Self(stopped)
    }

    /// Runs `work` on another thread, because only this one can look for signals meanwhile.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        py.check_signals()?;
        py.detach(|| {
            std::thread::scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                thread.spawn_scoped(scope, move || sender.send(work()).ok())?;
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Ok(result) => return Ok(result),
                        Err(mpsc::RecvTimeoutError::Timeout) => {}
                        // The worker has panicked, which the end of the scope passes on.
                        Err(error) => return Err(value_error(error)),
                    }
                    look_for_signal().inspect_err(|_| self.0.store(true, Relaxed))?;
                }
            })
        })
    }
}
