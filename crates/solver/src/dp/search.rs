//! The backward search: can these cards make this value, and by which last step?
//!
//! For each split and each value of its small side, the operator is inverted to give the one value
//! that the large side must make. The large side's filter, if it has one, rules most of those out,
//! and the rest are searched for in turn.

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::Basic;
use smallvec::SmallVec;

use super::bounds::{is_rising, rising_ways};
use super::crew::Threads;
use super::filter::{Filter, each_partner, first_partner};
use super::store::Store;
use super::ways::{ADD, SUB_OTHER, WAYS, Way, WayMask, each_way};
use crate::budget::Meter;
use crate::hand::{Hand, Split, Subset, places, single};
use crate::{GaveUp, Rules, Sign};

/// The search of one hand under one set of rules.
///
/// Its results depend on the hand and the rules alone. Which filters happen to exist changes only
/// how long it takes.
pub(super) struct Search<'a, N> {
    pub hand: &'a Hand,
    pub cards: SmallVec<[N; 8]>,
    pub rules: Rules,
    ways: WayMask,
    pub store: &'a mut Store<N>,
    pub meter: &'a mut Meter,
    /// The work spent searching backward, as opposed to making values and filters.
    pub searched: u64,
    pub threads: Threads,
    /// See [`is_rising`].
    pub is_rising: bool,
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

/// A value of a small side, and the ways in which it may lead to a target.
#[derive(Clone)]
pub(super) struct Lead<N> {
    pub split: Split,
    pub known: N,
    pub ways: WayMask,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    /// The first join, confirmed.
    First,
    /// A [`Lead`] for every join, and some that lead to none.
    All,
}

/// A share of the work on one split: some of the small side's values, and some of the ways.
pub(super) struct Task {
    pub split: Split,
    pub knowns: Range<usize>,
    pub ways: WayMask,
}

impl Task {
    pub fn whole(split: Split) -> Self {
        Self { split, knowns: 0..usize::MAX, ways: WayMask::MAX }
    }
}

impl<'a, N: Number> Search<'a, N> {
    #[inline(always)]
    pub fn new(
        hand: &'a Hand,
        rules: Rules,
        store: &'a mut Store<N>,
        meter: &'a mut Meter,
        threads: Threads,
    ) -> Self {
        let mut cards: SmallVec<[N; 8]> = hand.cards.iter().map(N::from_frac).collect();
        N::prepare(&mut cards);
        // A note is about all of its cards, so rules that differ only here share notes.
        let rules = Rules { any_subset: false, ..rules };
        store.begin(&cards, rules, meter);
        let (ways, is_rising) =
            (Way::mask(rules.ops), N::EXACT && is_rising(&hand.cards, rules.ops));
        Self { hand, cards, rules, ways, store, meter, searched: 0, threads, is_rising }
    }

    #[inline(always)]
    pub fn note(&mut self, subset: Subset) -> usize {
        self.store.note(subset, &self.cards)
    }

    /// `value` as a [`Frac`], if a search for it among the cards of `subset` could round.
    ///
    /// The number type holds what uses each card once. A search for a value that was made from these
    /// very cards, as that of a small side or of the `x` in `0 * x` is, uses them twice.
    #[inline]
    pub fn too_large(&self, subset: Subset, value: &N) -> Option<Frac> {
        // Two cards are only combined with each other.
        if single(subset & (subset - 1)).is_some() {
            return None;
        }
        value.too_large_for(places(subset).map(|place| &self.cards[place]))
    }

    /// Stacks the wanted last steps by which two or more cards make `target`, and says if any did.
    #[inline]
    pub fn joins(&mut self, subset: Subset, target: &N, want: Want) -> Result<bool, GaveUp> {
        if self.rules.faults_of(target).any() {
            return Ok(false);
        }
        if self.threads != Threads::ONE && subset == self.hand.all() {
            return self.joins_on_threads(subset, target, want);
        }
        self.joins_here(subset, target, want)
    }

    /// [`Self::joins`] on this thread, for a target that the rules permit.
    pub fn joins_here(&mut self, subset: Subset, target: &N, want: Want) -> Result<bool, GaveUp> {
        if single(subset & (subset - 1)).is_some() {
            return Ok(self.pair_joins(subset, target, want));
        }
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

    /// [`Self::run`], for callers that need no copy of it.
    #[inline(never)]
    pub fn run_task(&mut self, task: Task, target: &N, want: Want) -> Result<bool, GaveUp> {
        self.run(task, target, want)
    }

    /// Two cards are simply tried every way.
    #[inline(always)]
    fn pair_joins(&mut self, pair: Subset, target: &N, want: Want) -> bool {
        let [small, large] = [pair.trailing_zeros(), pair.ilog2()]
            .map(|place| self.hand.first_equal(place as usize));
        let (known, other) = (&self.cards[small], &self.cards[large]);
        let hits = each_way!(way => {
            let (value, is_legal) = way.result(self.rules, known, other);
            way.bit_if(is_legal & value.same(target))
        });
        let hits: WayMask = hits.iter().sum();
        let split = Split { small: 1 << small, large: 1 << large };
        match (want, WAYS.get(hits.trailing_zeros() as usize)) {
            (_, None) => {}
            (Want::All, _) => {
                self.store.leads.push(Lead { split, known: known.clone(), ways: hits })
            }
            (Want::First, Some(&way)) => {
                let (known, other) = (known.clone(), other.clone());
                self.store.found.push(Join { split, way, known, other, continued: false });
            }
        }
        hits != 0
    }

    /// Stacks the wanted joins of one task, and says if there were any.
    #[inline(always)]
    fn run(&mut self, task: Task, target: &N, want: Want) -> Result<bool, GaveUp> {
        let Task { split, knowns: Range { start: mut next, end }, mut ways } = task;
        if self.is_rising {
            ways &= self.rising_ways(split, target, want)?;
            if ways == 0 {
                return Ok(false);
            }
        }
        let (small, large) = (self.with_values(split.small)?, self.note(split.large));
        let end = end.min(self.store.values(small).len());
        let work = 1 + end.saturating_sub(next) as u64;
        self.searched += work;
        self.meter.charge(work * N::COST)?;
        let mut any = false;
        while next < end && !(any && want == Want::First) {
            self.filter_if_due(split.large, large)?;
            let Store { notes, numbers, words, leads, .. } = &mut *self.store;
            let mut knowns = &notes[small].values.expect(numbers)[next..end];
            let mut filter = notes[large].filter.get(words).map(Filter);
            if target.is_zero() {
                // The filter knows nothing of `0 * x`, so a known zero must not be skipped.
                knowns = &knowns[..1];
                filter = filter.filter(|_| !knowns[0].is_zero());
            } else if let (Want::All, Some(filter)) = (want, filter) {
                let before = leads.len();
                let lead = |known: &N, ways| leads.push(Lead { split, known: known.clone(), ways });
                each_partner(filter, knowns, target, ways & self.ways, lead);
                return Ok(any || leads.len() > before);
            }
            let hit = match filter {
                Some(filter) => first_partner(filter, knowns, target, ways),
                None => Some((0, ways)),
            };
            let Some((skipped, ways)) = hit else {
                next += knowns.len();
                continue;
            };
            let (lead, filtered) =
                (Lead { split, known: knowns[skipped].clone(), ways }, filter.is_some());
            next += skipped + 1;
            any |= self.follow_up(lead, target, want, filtered)?;
        }
        Ok(any)
    }

    #[inline(never)]
    fn rising_ways(&mut self, split: Split, target: &N, want: Want) -> Result<WayMask, GaveUp> {
        self.meter.charge(4)?;
        let ways =
            |it: i64| rising_ways(self.hand, split, it.into(), self.rules, want == Want::First);
        Ok(target.to_whole().map_or(WayMask::MAX, ways))
    }

    /// Stacks the first join that a `lead` gives or, for a listing, the lead less its ways that fail.
    fn follow_up(
        &mut self,
        lead: Lead<N>,
        target: &N,
        want: Want,
        filtered: bool,
    ) -> Result<bool, GaveUp> {
        let (split, known, mut ways) = (lead.split, &lead.known, lead.ways & self.ways);
        let others = each_way!(way => { way.needed(known, target) });
        let inverting = each_way!(way => { way.bit_if(way.inverts(known, target)) });
        let inverting: WayMask = inverting.iter().sum();
        if !filtered {
            let note = self.note(split.large);
            let ceiling = self.store.notes[note].ceiling;
            for (way, other) in WAYS.iter().zip(&others) {
                let is_hopeless = self.rules.faults_of(other).any() | other.exceeds(ceiling);
                ways &= !(way.bit_if(is_hopeless) & inverting);
            }
        } else if self.rules.sign != Sign::Any {
            // Of the two values that a filter cannot tell apart, one is negative.
            let is_short = others[ADD.place()].is_negative();
            ways &=
                !(ADD.bit_if(is_short) | SUB_OTHER.bit_if(others[SUB_OTHER.place()].is_negative()));
        }
        if want == Want::All {
            // A listing searches each large side anyway. Beside one card there are few to try, and on
            // a small hand it loses little on those that fail.
            let trusts = filtered || single(split.small).is_some() && split.large.count_ones() <= 6;
            let mark = self.store.found.len();
            for place in places(if trusts { 0 } else { ways & inverting }) {
                ways &= !WAYS[place].bit_if(!self.makes(split.large, &others[place])?);
            }
            self.store.found.truncate(mark);
            self.store.leads.extend((ways != 0).then_some(Lead { ways, ..lead }));
            return Ok(ways != 0);
        }
        for place in places(ways) {
            let way = WAYS[place];
            let (other, continued) = if inverting >> place & 1 == 1 {
                (self.makes(split.large, &others[place])?.then(|| others[place].clone()), true)
            } else if way.takes_any(known, target) {
                (self.any_values(split.large, way, want)?.pop(), false)
            } else {
                continue;
            };
            if let Some(other) = other {
                self.store.found.push(Join { split, way, known: known.clone(), other, continued });
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `subset` makes `value`, with the steps stacked.
    #[inline(always)]
    fn makes(&mut self, subset: Subset, value: &N) -> Result<bool, GaveUp> {
        let before = self.searched;
        let made =
            !self.rules.faults_of(value).any() && self.joins_here(subset, value, Want::First)?;
        if !made {
            self.pay_rent(subset, before);
        }
        Ok(made)
    }

    /// Charges `subset` for a search that failed, which its filter would have saved. That search
    /// began when `before` had been [`searched`](Self::searched).
    #[inline(always)]
    pub fn pay_rent(&mut self, subset: Subset, before: u64) {
        let note = self.note(subset);
        let rent = &mut self.store.notes[note].rent;
        *rent = (self.searched - before + u64::from(*rent)).try_into().unwrap_or(u32::MAX);
    }

    /// The wanted values of `subset`, as the other operand of a `way` that takes any.
    #[cold]
    #[inline(never)]
    pub fn any_values(&mut self, subset: Subset, way: Way, want: Want) -> Result<Vec<N>, GaveUp> {
        let usable = |value: &N| !(way.op == Basic::Div && value.is_zero());
        if want == Want::First {
            // The plain sum or product nearly always serves, and needs no set.
            for op in [Basic::Add, Basic::Mul, Basic::Sub, Basic::Div] {
                let mut cards = places(subset).map(|place| &self.cards[place]);
                let step = |total, card| self.rules.basic_step(op, card, &total).ok();
                let chain = cards.next().and_then(|first| cards.try_fold(first.clone(), step));
                if let Some(value) = chain.filter(usable) {
                    return Ok(vec![value]);
                }
            }
        }
        let note = self.with_values(subset)?;
        let values = self.store.values(note).iter().filter(|value| usable(value));
        Ok(values.take(if want == Want::First { 1 } else { usize::MAX }).cloned().collect())
    }
}
