//! The backward search of one hard hand on several threads.

use std::mem::take;

use frac_core::search::Number;

use super::crew::{Crew, Threads};
use super::search::{Search, Task, Want};
use super::ways::WAYS;
use crate::GaveUp;
use crate::hand::{Split, Subset};

/// A question that takes less work than this is not worth waking threads for.
const WORK_ALONE: u64 = 300_000;

type Job<'a, N, T> = &'a (dyn Fn(&mut Search<'_, N>, usize) -> Result<Option<T>, GaveUp> + Sync);

impl<N: Number> Search<'_, N> {
    /// The results of a `job` for each number below `tasks`, up to the first that `settles`. The
    /// caller holds `held` bytes beside the store.
    pub fn spread<T: Send>(
        &mut self,
        (tasks, held): (usize, usize),
        settles: fn(&T) -> bool,
        job: Job<'_, N, T>,
    ) -> Result<Vec<T>, GaveUp> {
        if tasks == 1 || self.threads.count() == 1 {
            let mut results = Vec::new();
            for number in 0..tasks {
                results.extend(job(self, number)?);
                if results.last().is_some_and(settles) {
                    break;
                }
            }
            return Ok(results);
        }
        let (hand, rules, store) = (self.hand, self.rules, &*self.store);
        let crew = Crew { threads: self.threads, tasks, held: held + store.memory(), settles };
        let before = store.shelf().bytes();
        let results = crew.run(self.meter, &|meter, queue| {
            let mut store = store.clone();
            let mut search = Search::new(hand, rules, &mut store, meter, Threads::ONE);
            queue.serve(&mut |number| job(&mut search, number));
        });
        self.store.added += self.store.shelf().bytes().saturating_sub(before);
        results
    }

    /// [`Self::joins_here`], on threads once the question proves hard.
    #[cold]
    pub fn joins_on_threads(
        &mut self,
        subset: Subset,
        target: &N,
        want: Want,
    ) -> Result<bool, GaveUp> {
        let marks = (self.store.found.len(), self.store.leads.len());
        let limit = self.meter.cap(WORK_ALONE);
        let alone = self.joins_here(subset, target, want);
        if let Some(any) = self.meter.uncap(limit, alone)? {
            return Ok(any);
        }
        self.store.found.truncate(marks.0);
        self.store.leads.truncate(marks.1);
        let mut target = [target.clone()];
        N::prepare(&mut target);
        let splits: Vec<Split> = self.hand.splits(subset).collect();
        // The splits with a small side of one or two cards come first, and are cut up further.
        let cut = splits.partition_point(|split| split.small.count_ones() <= 2);
        let task = |number: usize| match number.checked_sub(cut * WAYS.len()) {
            Some(whole) => Task::whole(splits[cut + whole]),
            None => part_of(splits[number / WAYS.len()], number % WAYS.len()),
        };
        let tasks = splits.len() + cut * (WAYS.len() - 1);
        let settles: fn(&_) -> bool = if want == Want::First { |_| true } else { |_| false };
        let results = self.spread((tasks, 0), settles, &|search, number| {
            let any = search.run_task(task(number), &target[0], want)?;
            Ok(any.then(|| (take(&mut search.store.found), take(&mut search.store.leads))))
        })?;
        let any = !results.is_empty();
        for (joins, leads) in results {
            self.store.found.extend(joins);
            self.store.leads.extend(leads);
        }
        Ok(any)
    }
}

/// A sixth of a split, in the order of search: one card is cut by way, and two cards by value.
fn part_of(split: Split, part: usize) -> Task {
    match split.small.count_ones() {
        1 => Task { ways: WAYS[part].bit_if(true), ..Task::whole(split) },
        _ => Task { knowns: part..part + 1, ..Task::whole(split) },
    }
}
