//! Running a search without the GIL, so that other threads go on and Ctrl-C still stops it.
//!
//! No thread outlives a call and no solver is shared between calls on different threads, so the
//! process may fork at any time.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use make24_dataset::{Limits, Searcher};
use make24_solver::Solver;
use pyo3::prelude::*;

use crate::options::Search;

pyo3::create_exception!(
    make24,
    GaveUp,
    pyo3::exceptions::PyRuntimeError,
    "The search ran out of time or memory, so the hand may or may not have a solution."
);

/// How often a search takes the GIL to look for a signal.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// Kept from call to call, as it remembers work that makes the next hand quicker.
    static SEARCHER: Cell<Option<Box<(Search, Searcher)>>> = const { Cell::new(None) };
    static LAST_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
    static SIGNAL: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Runs the search of one hand on this thread.
pub fn on_this_thread<T: Send>(
    py: Python<'_>,
    search: Search,
    work: impl FnOnce(&mut Searcher) -> Result<T, make24_solver::GaveUp> + Send,
) -> PyResult<T> {
    // It is taken out while in use, since a signal handler may call in again.
    let kept = SEARCHER.take().filter(|kept| kept.0 == search);
    let mut kept = kept.unwrap_or_else(|| Box::new((search, searcher(search, has_signal))));
    LAST_LOOK.set(None);
    let result = py.detach(|| work(&mut kept.1));
    SEARCHER.set(Some(kept));
    SIGNAL.take().map_or_else(|| result.map_err(gave_up), Err)
}

fn has_signal() -> bool {
    let now = Instant::now();
    let last = LAST_LOOK.get().unwrap_or(now);
    if now - last < SIGNAL_INTERVAL {
        LAST_LOOK.set(Some(last));
        return false;
    }
    let signal = SIGNAL.take().or_else(|| Python::try_attach(|py| py.check_signals())?.err());
    let stop = signal.is_some();
    SIGNAL.set(signal);
    LAST_LOOK.set(Some(if stop { last } else { Instant::now() }));
    stop
}

pub fn gave_up(reason: make24_solver::GaveUp) -> PyErr {
    GaveUp::new_err(match reason {
        make24_solver::GaveUp::Memory => "the search reached its limit of memory (see max_memory)",
        _ => "the search reached its limit of time (see timeout)",
    })
}

fn searcher(search: Search, interrupt: impl Fn() -> bool + Send + Sync + 'static) -> Searcher {
    let Search { engine, timeout, max_memory } = search;
    let limits = Limits { timeout, max_memory, interrupt: Some(Arc::new(interrupt)) };
    Searcher::new(Solver::new().with_engine(engine), limits)
}

/// Stops searches on other threads when a signal arrives.
#[derive(Default)]
pub struct Watch(Arc<AtomicBool>);

impl Watch {
    pub fn searcher(&self, search: Search) -> Searcher {
        let stopped = self.0.clone();
        searcher(search, move || stopped.load(Relaxed))
    }

    /// Runs `work` on another thread, because only this one can look for signals meanwhile.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        py.check_signals()?;
        py.detach(|| {
            std::thread::scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || sender.send(work()).ok())?;
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Ok(result) => return Ok(result),
                        Err(mpsc::RecvTimeoutError::Timeout) => {}
                        // The worker has panicked, which the end of the scope passes on.
                        Err(error) => return Err(crate::value_error(error)),
                    }
                    Python::try_attach(|py| py.check_signals())
                        .unwrap_or(Ok(()))
                        .inspect_err(|_| self.0.store(true, Relaxed))?;
                }
            })
        })
    }
}
