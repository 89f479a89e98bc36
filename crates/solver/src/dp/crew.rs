//! Numbered tasks on several threads, with the outcome that one thread would give.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use crate::GaveUp;
use crate::budget::Meter;

/// Whether the threads of the current rayon pool may be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Threads {
    pub is_allowed: bool,
}

impl Threads {
    pub const ONE: Self = Self { is_allowed: false };

    /// Asking starts the pool, so an easy question should not.
    pub fn count(self) -> usize {
        #[cfg(feature = "parallel")]
        if self.is_allowed {
            return rayon_core::current_num_threads();
        }
        1
    }
}

/// Tasks to be done in order.
pub(super) struct Crew<T> {
    pub threads: Threads,
    pub tasks: usize,
    /// The bytes that the caller holds. The threads divide the rest of the limit.
    pub held: usize,
    /// Whether a result makes the later tasks needless.
    pub settles: fn(&T) -> bool,
}

/// One thread's way to the tasks.
pub(super) struct Queue<'a, T> {
    crew: &'a Crew<T>,
    next: &'a AtomicUsize,
    settled_by: &'a AtomicUsize,
    current: &'a AtomicUsize,
    results: &'a Mutex<Vec<Option<Result<T, GaveUp>>>>,
}

/// What a thread does: set itself up, and then call [`Queue::serve`].
type Worker<'a, T> = &'a (dyn Fn(&mut Meter, &mut Queue<'_, T>) + Sync);

impl<T: Send> Crew<T> {
    /// Tasks that must all be done.
    pub fn all(threads: Threads, tasks: usize, held: usize) -> Self {
        Self { threads, tasks, held, settles: |_| false }
    }

    /// The results in order, up to the first that settles.
    pub fn run(&self, meter: &mut Meter, worker: Worker<'_, T>) -> Result<Vec<T>, GaveUp> {
        let (next, settled_by) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(usize::MAX)));
        let results = Mutex::new(Vec::new());
        let work = |meter: &mut Meter, current: &AtomicUsize| {
            let (next, settled_by, results) = (&next, &*settled_by, &results);
            worker(meter, &mut Queue { crew: self, next, settled_by, current, results });
        };
        run_on(self.threads.count().min(self.tasks), self.held, meter, &settled_by, &work)?;
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.truncate(settled_by.load(Relaxed).saturating_add(1));
        results.into_iter().flatten().collect()
    }
}

impl<T> Queue<'_, T> {
    /// Does tasks until none is left. A task need not have a result.
    pub fn serve(&mut self, task: &mut dyn FnMut(usize) -> Result<Option<T>, GaveUp>) {
        loop {
            let number = self.next.fetch_add(1, Relaxed);
            if number >= self.crew.tasks.min(self.settled_by.load(Relaxed)) {
                return;
            }
            self.current.store(number, Relaxed);
            let Some(result) = task(number).transpose() else { continue };
            if result.as_ref().map_or(true, self.crew.settles) {
                self.settled_by.fetch_min(number, Relaxed);
            }
            let mut results = self.results.lock().unwrap_or_else(PoisonError::into_inner);
            let length = results.len().max(number + 1);
            results.resize_with(length, || None);
            results[number] = Some(result);
        }
    }
}

/// Runs `work` on each thread, and cuts it short once it is on a task later than `settled_by`.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
fn run_on(
    threads: usize,
    held: usize,
    meter: &mut Meter,
    settled_by: &Arc<AtomicUsize>,
    work: &(dyn Fn(&mut Meter, &AtomicUsize) + Sync),
) -> Result<(), GaveUp> {
    #[cfg(feature = "parallel")]
    if threads > 1 {
        let mut meters = meter.divide(threads, held)?;
        rayon_core::scope(|scope| {
            for meter in &mut meters {
                scope.spawn(move |_| {
                    let current = Arc::new(AtomicUsize::new(0));
                    let (own, settled_by) = (current.clone(), settled_by.clone());
                    let outer = meter.budget.interrupt.take();
                    meter.budget.interrupt = Some(Arc::new(move || {
                        settled_by.load(Relaxed) < own.load(Relaxed)
                            || outer.as_ref().is_some_and(|stop| stop())
                    }));
                    work(meter, &current);
                });
            }
        });
        meter.spent += meters.iter().map(|it| it.spent).sum::<u64>();
        return Ok(());
    }
    meter.beside(held, |meter| work(meter, &AtomicUsize::new(0)));
    Ok(())
}
