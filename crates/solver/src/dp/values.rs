//! All the values of a hand.

use frac_core::Frac;
use frac_core::search::{Exact, Number, Quick};
use make24_expr::Basic;

use super::Dp;
use super::chain::{Candidates, Chain};
use super::crew::Crew;
use super::plan::LARGE;
use super::set::ValueSet;
use super::tables::{Table, Tables};
use crate::budget::Meter;
use crate::hand::Hand;
use crate::{GaveUp, Rules, Sign};

/// Ascending values, and whether some expression for each has a `-`.
type Window = (Vec<Frac>, Vec<bool>);

impl Dp {
    /// Every value that the hand makes, ascending.
    pub fn values(
        &mut self,
        hand: &Hand,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Vec<Frac>, GaveUp> {
        if let Some(values) = self.chain_values(hand, rules, meter, &mut |_| {}, usize::MAX)? {
            return Ok(values);
        }
        // With `+` and `-` and no negative card, the sizes of the values need no negative step. A
        // size has its negative too just when some expression for it has a `-`, to turn around.
        let is_mirrored = rules.sign == Sign::Any
            && rules.ops.contains(Basic::Sub)
            && rules.narrowed(&hand.cards) != rules;
        let rules = if is_mirrored { rules.narrowed(&hand.cards) } else { rules };
        let windows = if Quick::holds(&hand.cards) {
            by_window(Tables::<Quick>::new(hand, rules, self.threads(hand)), meter)?
        } else {
            by_window(Tables::<Frac>::new(hand, rules, self.threads(hand)), meter)?
        };
        let sizes = || windows.iter().flat_map(|(values, subtracts)| values.iter().zip(subtracts));
        let count = windows.iter().map(|it| it.0.len()).sum::<usize>();
        let room = count << u32::from(is_mirrored);
        let heap = sizes().nth(count / 2).map_or(0, |it| it.0.heap_size());
        meter.hold((count + room) * size_of::<Frac>() + room * heap)?;
        let mut values = Vec::with_capacity(room);
        if is_mirrored {
            values.extend(sizes().rev().filter(|it| *it.1 && !it.0.is_zero()).map(|it| -it.0));
        }
        windows.into_iter().for_each(|(window, _)| values.extend(window));
        Ok(values)
    }

    /// The first `limit` values of a large hand under [`Chain`] rules, or `None` for any other.
    /// `arrange` gets all that may be values in ascending order, and may drop or reorder them.
    pub(super) fn chain_values(
        &mut self,
        hand: &Hand,
        rules: Rules,
        meter: &mut Meter,
        arrange: &mut dyn FnMut(&mut Candidates),
        limit: usize,
    ) -> Result<Option<Vec<Frac>>, GaveUp> {
        let Some(chain) = Chain::of(hand, rules).filter(|_| hand.len() >= LARGE) else {
            return Ok(None);
        };
        let mut candidates = chain.candidates(meter)?;
        arrange(&mut candidates);
        let mut values = Vec::new();
        for (value, roles) in candidates {
            meter.charge(16 * hand.len() as u64)?;
            if chain.spell(roles).is_some() || self.makes(hand, &value, rules, meter)? {
                values.push(value);
                if values.len() == limit {
                    break;
                }
            }
        }
        Ok(Some(values))
    }
}

/// The values of the whole hand, in ascending windows.
fn by_window<N: Exact>(
    mut tables: Tables<'_, N>,
    meter: &mut Meter,
) -> Result<Vec<Window>, GaveUp> {
    let (hand, rules) = (tables.hand, tables.rules);
    while tables.size + 1 < hand.len() as u32 {
        tables.grow(meter)?;
    }
    let mut sources = tables.sources(hand.all());
    if rules.any_subset || hand.len() == 1 {
        sources.ready = tables.all();
    }
    let windows = sources.windows(rules);
    let crew = Crew::all(tables.threads_for(sources.pairs()), windows.len(), tables.bytes);
    crew.run(meter, &|meter, queue| {
        let (mut set, mut held) = (ValueSet::default(), 0);
        queue.serve(&mut |number| {
            let mut table = Table::default();
            sources.append(&mut table, windows[number], rules, &mut set, held, meter)?;
            held += table.bytes();
            Ok(Some((table.values.iter().map(N::to_frac).collect(), table.subtracts)))
        });
    })
}
