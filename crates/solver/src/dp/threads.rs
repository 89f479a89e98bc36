//! One hard question on several threads, with the answer that one thread would give.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use frac_core::search::Number;
use rayon::prelude::*;

use super::search::{Join, Search, Task, Want};
use super::ways::WAYS;
use crate::GaveUp;
use crate::hand::{Split, Subset};

/// A question that takes less work than this is not worth waking threads for.
const WORK_ALONE: u64 = 300_000;

/// A task's number, and the joins that it found or why it stopped.
type Report<N> = (usize, Result<Vec<Join<N>>, GaveUp>);

impl<N: Number> Search<'_, N> {
    pub fn joins_on_threads(
        &mut self,
        subset: Subset,
        target: &N,
        want: Want,
    ) -> Result<bool, GaveUp> {
        let (limit, mark) = (self.meter.budget.work, self.store.found.len());
        self.meter.budget.work = limit.min(self.meter.spent + WORK_ALONE);
        let alone = self.joins_here(subset, target, want);
        self.meter.budget.work = limit;
        if alone != Err(GaveUp::Work) || self.meter.spent > limit {
            return alone;
        }
        self.store.found.truncate(mark);
        let mut reports = self.share_out(subset, target, want);
        reports.sort_unstable_by_key(|(number, _)| *number);
        for (_, joins) in reports {
            self.store.found.extend(joins?);
            if want == Want::First {
                break;
            }
        }
        Ok(self.store.found.len() > mark)
    }

    /// Hands out tasks in order. Once one settles the question, the later ones are cut short.
    fn share_out(&mut self, subset: Subset, target: &N, want: Want) -> Vec<Report<N>> {
        let mut target = [target.clone()];
        N::prepare(&mut target);
        let queue = Mutex::new(self.hand.splits(subset).flat_map(tasks).enumerate());
        let settled_by = Arc::new(AtomicUsize::new(usize::MAX));
        let threads = rayon::current_num_threads();
        let allowance = (self.meter.budget.work - self.meter.spent) / threads as u64;
        let work = |_| {
            let (mut store, mut meter) = (self.store.clone(), self.meter.clone());
            let current = Arc::new(AtomicUsize::new(0));
            let (own, settled) = (current.clone(), settled_by.clone());
            let outer = meter.budget.interrupt.take();
            meter.budget = meter.budget.max_work(allowance).interrupt(move || {
                settled.load(Relaxed) < own.load(Relaxed) || outer.as_ref().is_some_and(|it| it())
            });
            meter.restart();
            let mut search = Search::new(self.hand, self.rules, &mut store, &mut meter, false);
            let mut reports = Vec::new();
            loop {
                let next = queue.lock().unwrap_or_else(PoisonError::into_inner).next();
                let Some((number, task)) = next.filter(|it| it.0 < settled_by.load(Relaxed)) else {
                    return (reports, search.meter.spent);
                };
                current.store(number, Relaxed);
                let outcome = search.run(task, &target[0], want);
                if outcome.is_err() || outcome == Ok(true) && want == Want::First {
                    settled_by.fetch_min(number, Relaxed);
                }
                if outcome != Ok(false) {
                    reports
                        .push((number, outcome.map(|_| std::mem::take(&mut search.store.found))));
                }
            }
        };
        let (reports, spent): (Vec<_>, Vec<u64>) = (0..threads).into_par_iter().map(work).unzip();
        self.meter.spent += spent.iter().sum::<u64>();
        reports.into_iter().flatten().collect()
    }
}

/// Cuts up a split in the order of search. One card against the rest is much work, so it is cut
/// by way, and two cards by value.
fn tasks(split: Split) -> Vec<Task> {
    match split.small.count_ones() {
        1 => WAYS.iter().map(|way| Task { ways: way.bit_if(true), ..Task::whole(split) }).collect(),
        2 => (0..WAYS.len()).map(|i| Task { knowns: i..i + 1, ..Task::whole(split) }).collect(),
        _ => vec![Task::whole(split)],
    }
}
