//! The value nearest to a target: the backward search, for a span of values that keeps shrinking.

use std::mem::take;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use frac_core::Frac;
use frac_core::search::{Exact, Quick};
use hashbrown::HashMap;

use super::crew::Crew;
use super::plan::{LARGE, narrowed};
use super::span::{Span, margin, trusted};
use super::tables::{Table, Tables};
use super::ways::{WAYS, Way, each_way};
use super::{Dp, bounds};
use crate::budget::Meter;
use crate::hand::{Hand, Split, Subset};
use crate::{GaveUp, Rules};

/// The nearest value so far, which all threads share.
struct Best<'a> {
    target: &'a Frac,
    /// The target as a float.
    aim: f64,
    value: Mutex<Option<Frac>>,
    /// The bits of a float distance beyond which no value can win.
    radius: AtomicU64,
}

/// One thread's search.
struct Seeker<'a, N> {
    tables: &'a Tables<'a, N>,
    best: &'a Best<'a>,
    meter: &'a mut Meter,
    /// The last steps that have been undone, from the very last inwards.
    path: Vec<Undone<'a, N>>,
    /// The last value offered. Many expressions in a row make the same one.
    offered: Option<N>,
}

struct Undone<'a, N> {
    way: Way,
    known: &'a N,
    key: f64,
    /// Which of the [`Span::operands`] is being searched.
    side: usize,
}

/// `Some(length)` ends the search under all steps of the path from that place on.
type Unwind = Result<Option<usize>, GaveUp>;

impl Dp {
    /// The value nearest to `target`; of two, the one nearer to zero, then the positive one.
    #[cold]
    pub fn nearest(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Option<Frac>, GaveUp> {
        let rules = narrowed(hand, target, rules);
        let mut by_distance =
            |all: &mut Vec<(Frac, _)>| *all = outward(take(all), |it| &it.0, target);
        if let Some(mut values) = self.chain_values(hand, rules, meter, &mut by_distance, 1)? {
            Ok(values.pop())
        } else if Quick::holds(&hand.cards) {
            nearest(Tables::<Quick>::new(hand, rules, self.threads(hand)), target, meter)
        } else {
            nearest(Tables::<Frac>::new(hand, rules, self.threads(hand)), target, meter)
        }
    }
}

/// Where all values are whole, the few that could be nearest to `target`, the nearest first. One of
/// them is usually found far sooner than a search for the nearest would end.
#[cold]
pub(crate) fn likely_nearest(hand: &Hand, target: &Frac, rules: Rules) -> Vec<Frac> {
    let rules = bounds::tightened(rules, &hand.cards);
    let Some((least, most)) = bounds::whole_range(&hand.cards, rules) else { return Vec::new() };
    let reach = if hand.len() >= LARGE { 32 } else { 3 };
    let centre = match target.to_pair() {
        Some((p, q)) => i128::from(p.div_euclid(q)).clamp(least, most),
        None if *target < least.into() => least,
        None if *target > most.into() => most,
        None => return Vec::new(),
    };
    // One more on either side shows where the order can no longer be trusted.
    let wholes =
        centre.saturating_sub(reach + 1).max(least)..=centre.saturating_add(reach + 1).min(most);
    let mut values = outward(wholes.map(Frac::from).collect(), |it| it, target);
    let is_edge = |value: &Frac| {
        *value < centre.saturating_sub(reach).into() || *value > centre.saturating_add(reach).into()
    };
    values.truncate(values.iter().position(is_edge).unwrap_or(usize::MAX));
    values
}

/// Turns items that are in ascending order of `value` into the order of nearness.
fn outward<T>(mut below: Vec<T>, value: fn(&T) -> &Frac, target: &Frac) -> Vec<T> {
    let mut above = below.split_off(below.partition_point(|it| value(it) < target));
    above.reverse();
    let next = || match (below.last(), above.last()) {
        (Some(low), Some(high))
            if remoteness(value(high), target) < remoteness(value(low), target) =>
        {
            above.pop()
        }
        _ => below.pop().or_else(|| above.pop()),
    };
    std::iter::from_fn(next).collect()
}

/// The lesser, the nearer. It begins with the distance.
#[inline(never)]
pub(crate) fn remoteness(value: &Frac, target: &Frac) -> (Frac, Frac, bool) {
    ((value - target).abs(), value.abs(), value.is_negative())
}

fn nearest<N: Exact>(
    mut tables: Tables<'_, N>,
    target: &Frac,
    meter: &mut Meter,
) -> Result<Option<Frac>, GaveUp> {
    let look_ups = grow_while_it_pays(&mut tables, meter)?;
    let (tables, hand) = (&tables, tables.hand);
    let mut tasks: Vec<(Subset, Option<Split>)> = Vec::new();
    for subset in hand.playable(tables.rules.any_subset) {
        match tables.get(subset) {
            Some(_) => tasks.push((subset, None)),
            None => tasks.extend(hand.splits(subset).map(|split| (subset, Some(split)))),
        }
        meter.hold(tables.bytes + size_of_val(&*tasks))?;
    }
    let radius = f64::INFINITY.to_bits().into();
    let best = &Best { target, aim: target.to_f64(), value: Mutex::default(), radius };
    let crew = Crew::<()>::all(tables.threads_for(look_ups), tasks.len(), tables.bytes);
    crew.run(meter, &|meter, queue| {
        let mut seeker = Seeker { tables, best, meter, path: Vec::new(), offered: None };
        queue.serve(&mut |number| match tasks[number] {
            (_, Some(split)) => seeker.undo(split).map(|_| None),
            (subset, None) => seeker.visit(subset).map(|_| None),
        });
    })?;
    Ok(best.value.lock().unwrap_or_else(PoisonError::into_inner).take())
}

/// Makes the tables of all small sides, and of larger subsets while they cost less than the
/// look-ups that they save. Returns about how many look-ups are left.
fn grow_while_it_pays<N: Exact>(
    tables: &mut Tables<'_, N>,
    meter: &mut Meter,
) -> Result<usize, GaveUp> {
    let (hand, count) = (tables.hand, tables.hand.len() as u32);
    while tables.size < count / 2 {
        tables.grow(meter)?;
    }
    // How often each subset is visited if it has no table, and the look-ups that this causes.
    let mut visits: HashMap<Subset, usize> = HashMap::new();
    let mut look_ups = vec![0_usize; count as usize + 2];
    for size in (tables.size + 1..=count).rev() {
        for subset in hand.parts(hand.all(), size) {
            let is_root = size == count || tables.rules.any_subset;
            let own = visits.remove(&subset).unwrap_or(0).saturating_add(is_root.into());
            for split in hand.splits(subset) {
                meter.charge(2)?;
                let knowns = tables.get(split.small).map_or(0, |it| it.values.len());
                let more = own.saturating_mul(knowns).saturating_mul(WAYS.len());
                for total in [visits.entry(split.large).or_default(), &mut look_ups[size as usize]]
                {
                    *total = total.saturating_add(more);
                }
            }
        }
    }
    loop {
        let saved = look_ups[tables.size as usize + 1];
        // A pair of values costs as much as a few look-ups, and leaves about one value to hold.
        let room = (meter.most_bytes() / 2).saturating_sub(tables.bytes) / (size_of::<N>() + 9);
        let most = (saved / (4 * N::COST as usize)).min(room);
        if most == 0 || tables.next_pairs(most, meter)? > most {
            return Ok(saved);
        }
        tables.grow(meter)?;
    }
}

impl<'a, N: Exact> Seeker<'a, N> {
    /// Offers what the path makes of each value of `subset` that could win.
    fn visit(&mut self, subset: Subset) -> Unwind {
        if let Some(table) = self.tables.get(subset) {
            return self.span().map_or(Ok(None), |span| self.look_up(table, span));
        }
        for split in self.tables.hand.splits(subset) {
            if let unwind @ Some(_) = self.undo(split)? {
                return Ok(unwind);
            }
        }
        Ok(None)
    }

    fn undo(&mut self, split: Split) -> Unwind {
        let (rules, large) = (self.tables.rules, self.tables.get(split.large));
        let small = self.tables.get(split.small).expect("every small side has a table");
        self.meter.charge(4 + 8 * small.values.len() as u64)?;
        let (mut radius, mut span) = (f64::NAN, Span::ALL);
        for (known, &key) in small.values.iter().zip(&small.keys) {
            if radius != self.best.radius() {
                radius = self.best.radius();
                let Some(narrower) = self.span() else { break };
                span = narrower;
            }
            let key = trusted(known, key);
            let operands = each_way!(way => {
                if rules.ops.contains(way.op) { span.operands(way, key) } else { [None; 2] }
            });
            for (way, sides) in WAYS.into_iter().zip(operands) {
                for (side, span) in sides.into_iter().enumerate() {
                    let Some(span) = span else { continue };
                    if large.is_some_and(|table| !span.holds_any(&table.keys)) {
                        continue;
                    }
                    self.path.push(Undone { way, known, key, side });
                    let unwind = self.visit(split.large);
                    self.path.pop();
                    if let unwind @ Some(_) = unwind?.filter(|&length| length < self.path.len()) {
                        return Ok(unwind);
                    }
                }
            }
        }
        Ok(None)
    }

    fn look_up(&mut self, table: &Table<N>, span: Span) -> Unwind {
        let (mut places, mut radius) = (span.find(&table.keys), self.best.radius());
        while let Some(place) = places.next() {
            self.meter.charge(2 * N::COST)?;
            if let unwind @ Some(_) = self.offer(&table.values[place]) {
                return Ok(unwind);
            }
            if radius != self.best.radius() {
                radius = self.best.radius();
                let narrower = self.span().map_or(0..0, |span| span.find(&table.keys));
                places = places.start.max(narrower.start)..narrower.end;
            }
        }
        Ok(None)
    }

    /// Takes the steps of the path exactly. Past a known zero that absorbs its operand, no other
    /// operand could give another result, so it says where to unwind to.
    fn offer(&mut self, operand: &N) -> Option<usize> {
        let (mut value, mut unwind) = (operand.clone(), None);
        for (place, step) in self.path.iter().enumerate().rev() {
            let (result, is_legal) = step.way.result(self.tables.rules, step.known, &value);
            if step.known.is_zero() && step.way.absorbs() && (is_legal || !value.is_zero()) {
                unwind = Some(place);
            }
            if !is_legal {
                return unwind;
            }
            value = result;
        }
        if !self.offered.as_ref().is_some_and(|last| last.same(&value)) {
            self.best.offer(value.to_frac());
            self.offered = Some(value);
        }
        unwind
    }

    /// Where the operand at the end of the path must lie.
    fn span(&self) -> Option<Span> {
        let (aim, radius) = (self.best.aim, self.best.radius());
        let whole = Span::around(aim - radius, aim + radius, aim.abs());
        self.path.iter().try_fold(whole, |span, step| span.operands(step.way, step.key)[step.side])
    }
}

impl Best<'_> {
    #[inline]
    fn radius(&self) -> f64 {
        f64::from_bits(self.radius.load(Relaxed))
    }

    fn offer(&self, value: Frac) {
        let (new, mut best) = (
            remoteness(&value, self.target),
            self.value.lock().unwrap_or_else(PoisonError::into_inner),
        );
        if best.as_ref().is_none_or(|old| new < remoteness(old, self.target)) {
            let distance = new.0.to_f64();
            self.radius.store((distance + margin(distance)).to_bits(), Relaxed);
            *best = Some(value);
        }
    }
}
