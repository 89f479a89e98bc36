//! The backward search: can these cards make this value, and by which last step?

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::{Node, Op};
use smallvec::SmallVec;

use super::store::Store;
use super::ways::{WAYS, Way};
use crate::budget::Meter;
use crate::hand::{Hand, Split, Subset, places, single};
use crate::{GaveUp, Rules};

/// The search of one hand under one set of rules.
///
/// Its results depend on the hand and the rules alone. Which sets happen to be stored changes only
/// how long it takes.
pub(super) struct Search<'a, N> {
    pub hand: &'a Hand,
    pub cards: SmallVec<[N; 8]>,
    pub rules: Rules,
    pub store: &'a mut Store<N>,
    pub meter: &'a mut Meter,
    /// The joins found and not yet taken, as a stack.
    pub found: Vec<Join<N>>,
    /// The work spent searching backward, as opposed to building sets.
    pub searched: u64,
    /// Whether a hard question may be spread over threads.
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    pub parallel: bool,
}

/// A last step: a known value of the small side, combined one way with a value of the large side.
#[derive(Clone)]
pub(super) struct Join<N> {
    pub split: Split,
    pub way: Way,
    pub known: N,
    pub other: N,
    /// Whether the join before this one on the stack is the large side's own last step.
    pub continued: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    First,
    All,
}

/// A share of the work on one split: some of the small side's values, and some of the ways.
pub(super) struct Task {
    pub split: Split,
    pub knowns: Range<usize>,
    pub ways: &'static [Way],
}

impl Task {
    pub fn whole(split: Split) -> Self {
        Self { split, knowns: 0..usize::MAX, ways: &WAYS }
    }
}

impl<'a, N: Number> Search<'a, N> {
    pub fn new(
        hand: &'a Hand,
        rules: Rules,
        store: &'a mut Store<N>,
        meter: &'a mut Meter,
        parallel: bool,
    ) -> Self {
        store.begin(hand.len(), meter.budget.memory);
        let cards = hand.cards.iter().map(N::from_frac).collect();
        // A set holds values made from all its cards, so rules that differ only here share sets.
        let rules = Rules { any_subset: false, ..rules };
        Self { hand, cards, rules, store, meter, found: Vec::new(), searched: 0, parallel }
    }

    #[inline]
    pub fn note(&mut self, subset: Subset) -> usize {
        self.store.note(subset, &self.cards, self.rules)
    }

    /// The first expression over `subset` that makes `target`, in postfix order.
    pub fn first(&mut self, subset: Subset, target: &N) -> Result<Option<Vec<Node>>, GaveUp> {
        let made = match single(subset) {
            Some(place) => self.cards[place].same(target),
            None => self.joins(subset, target, Want::First)?,
        };
        if !made {
            return Ok(None);
        }
        let mut nodes = Vec::with_capacity(2 * self.hand.len());
        self.write(subset, target, true, &mut nodes)?;
        Ok(Some(nodes))
    }

    /// Appends an expression for a value that `subset` is known to make. If `stacked`, its last
    /// step is on top of `found` already.
    fn write(
        &mut self,
        subset: Subset,
        value: &N,
        stacked: bool,
        nodes: &mut Vec<Node>,
    ) -> Result<(), GaveUp> {
        if let Some(place) = single(subset) {
            nodes.push(Node::Number(Frac::clone(&self.hand.cards[place])));
            return Ok(());
        }
        if !stacked {
            self.joins_here(subset, value, Want::First)?;
        }
        let join = self.found.pop().expect("a value that was made has a last step");
        let small = (join.split.small, &join.known, false);
        let large = (join.split.large, &join.other, join.continued);
        // With the longer operand on the left, a chain of sums or products needs no brackets.
        let swap = join.way.op.is_commutative() && single(join.split.large).is_none();
        let (left, right) = if swap { (large, small) } else { join.way.order(small, large) };
        for (side, value, stacked) in [left, right] {
            self.write(side, value, stacked, nodes)?;
        }
        nodes.push(Node::Op(join.way.op));
        Ok(())
    }

    /// Pushes the wanted last steps by which two or more cards make `target`, and says if any did.
    pub fn joins(&mut self, subset: Subset, target: &N, want: Want) -> Result<bool, GaveUp> {
        if self.rules.permits(target).is_err() {
            return Ok(false);
        }
        #[cfg(feature = "parallel")]
        if self.parallel && subset == self.hand.all() {
            return self.joins_on_threads(subset, target, want);
        }
        self.joins_here(subset, target, want)
    }

    /// [`Self::joins`] on this thread, for a target that the rules permit.
    pub fn joins_here(&mut self, subset: Subset, target: &N, want: Want) -> Result<bool, GaveUp> {
        let mut target = [target.clone()];
        N::prepare(&mut target);
        let mut any = false;
        for split in self.hand.splits(subset) {
            any |= self.run(Task::whole(split), &target[0], want)?;
            if any && want == Want::First {
                break;
            }
        }
        Ok(any)
    }

    #[inline]
    pub fn run(&mut self, task: Task, target: &N, want: Want) -> Result<bool, GaveUp> {
        let small = self.built(task.split.small)?;
        let large = self.built_if_due(task.split.large)?;
        let Range { start: mut next, end } = task.knowns;
        let end = end.min(self.store.values(small).len());
        let work = 1 + end.saturating_sub(next) as u64;
        self.searched += work;
        self.meter.charge(work * N::COST)?;
        let mut any = false;
        while next < end {
            let knowns = &self.store.values(small)[next..end];
            // The filter knows nothing of `0 * x`, so a zero target takes the slow road.
            let skipped = match self.store.set(large) {
                Some(set) if !target.is_zero() => set.first_partner(knowns, target),
                _ => Some(0),
            };
            let Some(skipped) = skipped else { break };
            let known = knowns[skipped].clone();
            next += skipped + 1;
            any |= self.try_known(&task, &known, target, want)?;
            if any && want == Want::First {
                break;
            }
        }
        Ok(any)
    }

    fn try_known(
        &mut self,
        task: &Task,
        known: &N,
        target: &N,
        want: Want,
    ) -> Result<bool, GaveUp> {
        let (split, before) = (task.split, self.found.len());
        for &way in task.ways {
            if !self.rules.ops.contains(way.op) {
                continue;
            }
            let join =
                |other, continued| Join { split, way, known: known.clone(), other, continued };
            if way.inverts(known, target) {
                let (other, mark) = (way.needed(known, target), self.found.len());
                if self.makes(split.large, &other)? {
                    if want == Want::All {
                        self.found.truncate(mark);
                    }
                    self.found.push(join(other, self.found.len() > mark));
                }
            } else if way.absorbs() && known.is_zero() && target.is_zero() {
                let others = self.any_values(split.large, way.op == Op::Div, want)?;
                self.found.extend(others.into_iter().map(|other| join(other, false)));
            }
            if want == Want::First && self.found.len() > before {
                break;
            }
        }
        Ok(self.found.len() > before)
    }

    /// Whether `subset` makes `value`. A search leaves its joins on `found`; a look-up leaves none.
    #[inline]
    fn makes(&mut self, subset: Subset, value: &N) -> Result<bool, GaveUp> {
        let note = self.built_if_due(subset)?;
        if let Some(set) = self.store.set(note) {
            return Ok(set.contains(value));
        }
        if self.rules.permits(value).is_err() || value.exceeds(self.store.notes[note].ceiling) {
            return Ok(false);
        }
        let before = self.searched;
        let made = self.joins_here(subset, value, Want::First)?;
        self.store.notes[note].rent += self.searched - before;
        Ok(made)
    }

    /// The wanted values of `subset`, for an operand whose value does not matter.
    #[cold]
    fn any_values(&mut self, subset: Subset, nonzero: bool, want: Want) -> Result<Vec<N>, GaveUp> {
        let usable = |value: &N| !(nonzero && value.is_zero());
        if want == Want::First {
            // The plain sum or product nearly always serves, and needs no set.
            for op in [Op::Add, Op::Mul, Op::Sub, Op::Div] {
                let mut cards = places(subset).map(|place| &self.cards[place]);
                let step = |total, card| self.rules.step(op, card, &total).ok();
                let chain = cards.next().and_then(|first| cards.try_fold(first.clone(), step));
                if let Some(value) = chain.filter(usable) {
                    return Ok(vec![value]);
                }
            }
        }
        let note = self.built(subset)?;
        let values = self.store.values(note).iter().filter(|value| usable(value));
        Ok(values.take(if want == Want::First { 1 } else { usize::MAX }).cloned().collect())
    }
}
