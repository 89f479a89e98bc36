//! Which whole numbers of a range a hand makes, in one forward pass that stores none of its values.

use std::sync::{Mutex, PoisonError};

use frac_core::search::Exact;
use make24_expr::Basic;

use super::build::{BLOCK, combine};
use super::crew::Crew;
use super::search::Search;
use super::span::{Span, trusted};
use super::tables::{Table, Tables};
use super::vector::vectorised;
use super::ways::{Way, each_way};
use crate::budget::Meter;
use crate::hand::{Subset, single};
use crate::{GaveUp, Rules};

/// A mark for each whole number from `start` on that some last step makes, whether or not the rules
/// permit that value.
#[derive(Clone)]
pub(super) struct Marks {
    start: i32,
    /// The last one takes all the other results.
    pub flags: Vec<bool>,
}

impl Marks {
    pub fn new(start: i32, length: usize) -> Self {
        Self { start, flags: vec![false; length + 1] }
    }

    pub fn set<N: Exact>(&mut self, value: &N) {
        let length = self.flags.len() as u32 - 1;
        self.flags[value.offset(self.start, length) as usize] = true;
    }

    /// Marks what `known` makes with each of `others`.
    fn join<N: Exact>(&mut self, rules: Rules, known: &N, others: &[N]) {
        Way::all(rules.ops).for_each(|way| self.join_by(way, known, others));
    }

    #[inline(never)]
    fn join_by<N: Exact>(&mut self, way: Way, known: &N, others: &[N]) {
        vectorised::<N, _>(
            #[inline(always)]
            || {
                let (start, flags, known) = (self.start, &mut self.flags[..], known.clone());
                let (length, mut offsets) = (flags.len() as u32 - 1, [0; BLOCK]);
                for others in others.chunks(BLOCK) {
                    each_way!(fixed => {
                        if fixed == way {
                            for (offset, other) in offsets.iter_mut().zip(others) {
                                let (left, right) = fixed.order(&known, other);
                                let result = fixed.op.apply_unchecked(left, right).offset(start, length);
                                let is_undefined = (fixed.op == Basic::Div) & right.is_zero();
                                *offset = if is_undefined { length } else { result };
                            }
                        }
                    });
                    offsets[..others.len()].iter().for_each(|&it| flags[it as usize] = true);
                }
            },
        );
    }

    /// Like [`Self::join`], but only for the values of `table` that could give a result in range.
    /// Returns how many steps that took.
    fn join_in_range<N: Exact>(&mut self, rules: Rules, known: &N, table: &Table<N>) -> usize {
        let first = f64::from(self.start);
        let span = Span::around(first, first + self.flags.len() as f64, 0.0);
        let (key, mut steps) = (trusted(known, known.to_f64()), 0);
        for way in Way::all(rules.ops) {
            for side in span.operands(way, key).into_iter().flatten() {
                let others = &table.values[side.find(&table.keys)];
                self.join_by(way, known, others);
                steps += others.len();
            }
        }
        steps
    }
}

impl<N: Exact> Search<'_, N> {
    /// Marks the last steps over `subset`. The values of its sides stay for later hands.
    pub fn sweep(&mut self, subset: Subset, marks: &mut Marks) -> Result<(), GaveUp> {
        let rules = self.rules;
        self.each_block(subset, |known, others| {
            marks.join(rules, known, others);
            0
        })
    }
}

/// One split to mark. With a card, its results are those of all but that card, which comes last.
struct Share<'a, N> {
    sides: [&'a Table<N>; 2],
    last_card: Option<&'a N>,
}

/// The pass over a large hand, whatever its number type.
pub(super) trait Sweep {
    /// Goes as far as `funds` of work allow, and says if it is done. The sets that lack only one
    /// card are the largest by far, so they get no table.
    fn sweep(&mut self, funds: u64, marks: &mut Marks, meter: &mut Meter) -> Result<bool, GaveUp>;

    fn bytes(&self) -> usize;
}

impl<N: Exact> Sweep for Tables<'_, N> {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn sweep(&mut self, funds: u64, marks: &mut Marks, meter: &mut Meter) -> Result<bool, GaveUp> {
        let most = usize::try_from(funds / (4 * N::COST)).unwrap_or(usize::MAX);
        while self.size + 2 < self.hand.len() as u32 {
            if self.next_pairs(most, meter)? > most {
                return Ok(false);
            }
            self.grow(meter)?;
        }
        let shares = self.shares();
        let cost = |share: &Share<'_, N>| {
            let [small, large] = share.sides.map(|side| side.values.len() as u64);
            small * large * if share.last_card.is_some() { 6 } else { 1 } / 8
        };
        let pairs = shares.iter().map(cost).sum::<u64>();
        if pairs > most as u64 {
            return Ok(false);
        }
        if self.rules.any_subset {
            self.all().iter().flat_map(|table| &table.values).for_each(|value| marks.set(value));
        }
        let (rules, blank) = (self.rules, Marks::new(marks.start, marks.flags.len() - 1));
        let marks = Mutex::new(marks);
        let crew = Crew::<()>::all(self.threads_for(pairs as usize), shares.len(), self.bytes);
        crew.run(meter, &|meter, queue| {
            let mut own = blank.clone();
            queue.serve(&mut |number| shares[number].mark(rules, &mut own, meter).map(|()| None));
            let mut marks = marks.lock().unwrap_or_else(PoisonError::into_inner);
            marks.flags.iter_mut().zip(own.flags).for_each(|(flag, own)| *flag |= own);
        })?;
        Ok(true)
    }
}

impl<N: Exact> Tables<'_, N> {
    fn shares(&self) -> Vec<Share<'_, N>> {
        let all = self.hand.all();
        let of = |subset, last_card| {
            self.sources(subset).splits.into_iter().map(move |sides| Share { sides, last_card })
        };
        let lone = self.hand.splits(all).filter(|split| single(split.small).is_some());
        let card = |card| self.get(card).map(|table| &table.values[0]);
        lone.flat_map(|split| of(split.large, card(split.small))).chain(of(all, None)).collect()
    }
}

impl<N: Exact> Share<'_, N> {
    fn mark(&self, rules: Rules, marks: &mut Marks, meter: &mut Meter) -> Result<(), GaveUp> {
        let ([small, large], mut results) = (self.sides, Vec::new());
        meter.hold(marks.flags.len())?;
        for known in &small.values {
            let Some(card) = self.last_card else {
                let steps = marks.join_in_range(rules, known, large);
                meter.charge((16 + steps as u64 / 8) * N::COST)?;
                continue;
            };
            let is_whole = !card.is_fractional();
            for others in large.values.chunks(BLOCK) {
                meter.charge(3 * others.len() as u64 * N::COST)?;
                results.clear();
                let mut keep = |result: N| {
                    // With a whole card, one of these is whole if any last step is.
                    let is_hopeless =
                        result.times(card).is_fractional() & card.over(&result).is_fractional();
                    if !(is_hopeless && is_whole) {
                        results.push(result);
                    }
                };
                others.iter().for_each(|other| combine(rules, known, other, &mut keep));
                marks.join(rules, card, &results);
                if rules.any_subset {
                    results.iter().for_each(|result| marks.set(result));
                }
            }
        }
        Ok(())
    }
}
