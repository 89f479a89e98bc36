//! The values of each sub-multiset of one hand in ascending order, for the questions about sizes.
//!
//! As the sides of a split are sorted, the results that fall in a window of sizes can be found
//! without the others. So a large table is made window by window. Each fits in the processor's
//! cache, and each is a task for a thread.

use frac_core::Frac;
use frac_core::search::Exact;
use hashbrown::HashMap;
use make24_expr::Basic;

use super::crew::{Crew, Threads};
use super::set::{Block, ValueSet};
use super::span::{Span, margin, trusted};
use super::ways::{WAYS, Way, each_way};
use crate::budget::Meter;
use crate::hand::{Hand, Subset};
use crate::{GaveUp, Rules, Sign};

/// About how many pairs of values one window takes.
const PAIRS_IN_WINDOW: usize = 1 << 16;
/// Fewer pairs than this are not worth waking threads for.
const PAIRS_ALONE: usize = 1 << 16;
/// On a side with up to this many values, trying them all is quicker than finding the good ones.
const FEW_VALUES: usize = 64;

/// Distinct values, ascending.
pub(super) struct Table<N> {
    /// The nearest floats.
    pub keys: Vec<f64>,
    pub values: Vec<N>,
    /// Whether some expression for the value has a `-` in it.
    pub subtracts: Vec<bool>,
}

pub(super) struct Tables<'a, N> {
    pub hand: &'a Hand,
    pub rules: Rules,
    threads: Threads,
    tables: HashMap<Subset, Table<N>>,
    /// Every subset of up to this many cards has its table.
    pub size: u32,
    pub bytes: usize,
}

/// What goes into one table.
pub(super) struct Sources<'a, N> {
    /// The small and the large side of each split.
    pub splits: Vec<[&'a Table<N>; 2]>,
    /// Tables whose values count as they are.
    pub ready: Vec<&'a Table<N>>,
}

impl<'a, N: Exact> Tables<'a, N> {
    /// The tables of the single cards.
    pub fn new(hand: &'a Hand, rules: Rules, threads: Threads) -> Self {
        let table = |card: Subset| {
            let value = N::from_frac(&hand.cards[card.trailing_zeros() as usize]);
            (
                card,
                Table { keys: vec![value.to_f64()], values: vec![value], subtracts: vec![false] },
            )
        };
        let tables = hand.parts(hand.all(), 1).map(table).collect();
        Self { hand, rules, threads, tables, size: 1, bytes: 0 }
    }

    #[inline]
    pub fn get(&self, subset: Subset) -> Option<&Table<N>> {
        self.tables.get(&subset)
    }

    /// The splits of `subset` whose sides both have tables.
    pub fn sources(&self, subset: Subset) -> Sources<'_, N> {
        let sides = self.hand.splits(subset).map(|it| [self.get(it.small), self.get(it.large)]);
        let splits = sides.filter_map(|[small, large]| Some([small?, large?])).collect();
        Sources { splits, ready: Vec::new() }
    }

    /// Every table so far.
    pub fn all(&self) -> Vec<&Table<N>> {
        self.tables.values().collect()
    }

    /// The threads that this many pairs of values are worth.
    pub fn threads_for(&self, pairs: usize) -> Threads {
        if pairs.saturating_mul(N::COST as usize) < PAIRS_ALONE {
            Threads::ONE
        } else {
            self.threads
        }
    }

    /// How many pairs of values the tables of the next size come from, counted up to `most`.
    pub fn next_pairs(&self, most: usize, meter: &mut Meter) -> Result<usize, GaveUp> {
        let mut pairs = 0_usize;
        for subset in self.hand.parts(self.hand.all(), self.size + 1) {
            let sources = self.sources(subset);
            meter.charge(2 * sources.splits.len() as u64)?;
            pairs = pairs.saturating_add(sources.pairs());
            if pairs > most {
                break;
            }
        }
        Ok(pairs)
    }

    /// Makes the tables of the next size.
    pub fn grow(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let subsets: Vec<_> = self.hand.parts(self.hand.all(), self.size + 1).collect();
        let threads = self.threads_for(self.next_pairs(PAIRS_ALONE, meter)?);
        let tables =
            Crew::all(threads, subsets.len(), self.bytes).run(meter, &|meter, queue| {
                let (mut set, mut held) = (ValueSet::default(), 0);
                queue.serve(&mut |number| {
                    let sources = self.sources(subsets[number]);
                    let mut table = Table::default();
                    for window in sources.windows(self.rules) {
                        let before = held + table.bytes();
                        sources.append(&mut table, window, self.rules, &mut set, before, meter)?;
                    }
                    table.keys.shrink_to_fit();
                    table.values.shrink_to_fit();
                    held += table.bytes();
                    Ok(Some(table))
                });
            })?;
        self.bytes += tables.iter().map(Table::bytes).sum::<usize>();
        self.tables.extend(subsets.into_iter().zip(tables));
        self.size += 1;
        meter.hold(self.bytes)
    }
}

impl<N: Exact> Sources<'_, N> {
    pub fn pairs(&self) -> usize {
        let pairs = self.splits.iter().map(|[a, b]| a.values.len().saturating_mul(b.values.len()));
        pairs.fold(0, usize::saturating_add)
    }

    /// Ascending windows that hold about equally many results. Each leaves out its upper end.
    pub fn windows(&self, rules: Rules) -> Vec<Span> {
        const SAMPLES: usize = 8;
        // Only correctly rounded keys are sure to be in the order of their values.
        if self.pairs() < 2 * PAIRS_IN_WINDOW || !N::ROUNDS_TO_NEAREST {
            return vec![Span::ALL];
        }
        // Each window looks at every known value, which must stay a small part of its work.
        let knowns: usize = self.splits.iter().map(|[small, _]| small.values.len()).sum();
        let stride = (PAIRS_IN_WINDOW.max(32 * knowns) / SAMPLES) | 1;
        let (mut sample, mut pair, mut count) = (Vec::new(), 0_u64, 0);
        for [small, large] in &self.splits {
            let [width, length] = [small, large].map(|side| side.values.len() as u64);
            while pair < width * length {
                let (known, other) = ((pair % width) as usize, (pair / width) as usize);
                let results =
                    WAYS.map(|way| way.result(rules, &small.values[known], &large.values[other]));
                sample.extend(results.iter().filter(|it| it.1).map(|it| (it.0.to_f64() + 0.0, 0)));
                (pair, count) = (pair + stride as u64, count + 1);
            }
            pair -= width * length;
        }
        sort_by_key(&mut sample);
        let step = (sample.len() * SAMPLES / count).max(1);
        let mut ends = vec![f64::NEG_INFINITY];
        ends.extend(sample.iter().step_by(step).skip(1).map(|it| it.0).chain([f64::INFINITY]));
        ends.dedup();
        ends.windows(2).map(|ends| Span { low: ends[0], high: ends[1] }).collect()
    }

    /// Appends the values in `window` to `table`. The caller holds `held` bytes.
    pub fn append(
        &self,
        table: &mut Table<N>,
        window: Span,
        rules: Rules,
        set: &mut ValueSet<N>,
        held: usize,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        set.reset(self.pairs().saturating_mul(4).min(PAIRS_IN_WINDOW / 2));
        let mut block = Block::new();
        let is_inside = |value: &N| {
            let key = || value.to_f64();
            !N::ROUNDS_TO_NEAREST || (window.low <= key()) & (key() < window.high)
        };
        let low = if rules.sign == Sign::Any { window.low } else { window.low.max(0.0) };
        let span = Span::around(low, window.high, 0.0);
        let is_whole_line = (window.low, window.high) == (Span::ALL.low, Span::ALL.high);
        for [small, large] in &self.splits {
            for ((known, &key), &minus) in
                small.values.iter().zip(&small.keys).zip(&small.subtracts)
            {
                if is_whole_line && large.values.len() <= FEW_VALUES {
                    for (other, &subtracts) in large.values.iter().zip(&large.subtracts) {
                        each_way!(way => {
                            let minus = minus | subtracts | (way.op == Basic::Sub);
                            block.offer(way.result(rules, known, other), minus, set);
                        });
                    }
                    meter.charge(3 * large.values.len() as u64 * N::COST)?;
                    continue;
                }
                let mut work = 4;
                let sides = each_way!(way => { span.operands(way, trusted(known, key)) });
                let firsts = sides.map(|[first, _]| first.unwrap_or(Span::EMPTY));
                let firsts = Span::find_each(firsts, &large.keys);
                for way in Way::all(rules.ops) {
                    let second = sides[way.place()][1].map(|it| it.find(&large.keys));
                    for mut places in [firsts[way.place()].clone()].into_iter().chain(second) {
                        work += places.len() as u64;
                        let result = |place: usize| {
                            let (value, is_legal) = way.result(rules, known, &large.values[place]);
                            (is_legal & is_inside(&value), value)
                        };
                        let minus = minus || way.op == Basic::Sub;
                        if !(N::ROUNDS_TO_NEAREST && rules.fractions) || known.is_zero() {
                            for place in places {
                                let (counts, value) = result(place);
                                block.offer((value, counts), minus | large.subtracts[place], set);
                            }
                            continue;
                        }
                        // The results only rise or only fall, so all between two good ones are good.
                        let Some(first) = places.find(|&place| result(place).0) else { continue };
                        let last = places.rfind(|&place| result(place).0).unwrap_or(first);
                        let others = (&large.values[first..=last], &large.subtracts[first..=last]);
                        each_way!(fixed => {
                            if const { N::ROUNDS_TO_NEAREST } && fixed == way {
                                block.extend(others, minus, |other| fixed.apply(known, other), set);
                            }
                        });
                    }
                }
                meter.charge(work * N::COST / 2)?;
                meter.hold(held + set.memory())?;
            }
        }
        for ready in &self.ready {
            for place in Span::around(window.low, window.high, 0.0).find(&ready.keys) {
                let value = &ready.values[place];
                block.offer((value.clone(), is_inside(value)), ready.subtracts[place], set);
            }
        }
        set.absorb(&mut block);
        meter.charge(4 * set.values().len() as u64 * N::COST)?;
        for (key, place) in ascending(set.values()) {
            let value = set.values()[place as usize].clone();
            table.keys.push(key);
            table.values.push(value);
            table.subtracts.push(set.tags[place as usize]);
        }
        Ok(())
    }
}

/// The key and the place of each of `values`, in the order of the values.
fn ascending<N: Exact>(values: &[N]) -> Vec<(f64, u32)> {
    let mut order: Vec<_> = values.iter().map(|it| it.to_f64() + 0.0).zip(0..).collect();
    sort_by_key(&mut order);
    // The floats decide unless they are within rounding of each other.
    let is_close = |a: &(f64, u32), b: &(f64, u32)| a.0 == b.0 || b.0 - a.0 <= margin(a.0.abs());
    for run in order.chunk_by_mut(is_close).filter(|run| run.len() > 1) {
        let mut exact: Vec<_> =
            run.iter().map(|&it| (values[it.1 as usize].to_frac(), it)).collect();
        sort_exactly(&mut exact);
        run.iter_mut().zip(exact).for_each(|(item, (_, sorted))| *item = sorted);
    }
    order
}

fn sort_exactly(items: &mut [(Frac, (f64, u32))]) {
    items.sort_unstable_by(|a, b| a.0.cmp(&b.0));
}

fn sort_by_key(items: &mut [(f64, u32)]) {
    items.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
}

impl<N: Exact> Table<N> {
    pub fn bytes(&self) -> usize {
        let heap = self.values.get(self.values.len() / 2).map_or(0, N::heap_size);
        128 + self.values.len() * (size_of::<N>() + size_of::<f64>() + 1 + heap)
    }
}

impl<N> Default for Table<N> {
    fn default() -> Self {
        Self { keys: Vec::new(), values: Vec::new(), subtracts: Vec::new() }
    }
}
