//! A range of whole targets: when to search for each, and when to pass over all values at once.

use std::ops::RangeInclusive;

use frac_core::Frac;
use frac_core::search::Quick;

use super::crew::{Crew, Threads};
use super::plan::narrowed;
use super::search::Search;
use super::sweep::{Marks, Sweep};
use super::tables::Tables;
use super::{Dp, bounds};
use crate::budget::Meter;
use crate::hand::Hand;
use crate::{GaveUp, Rules};

/// The most whole numbers that are marked in one pass. A wider range filters all the values.
const MOST_MARKS: i64 = 1 << 22;
/// For a hand of each size, the most targets that are quicker to search for one by one. A larger
/// hand finds that out as it goes.
const FEW_TARGETS: [i64; 8] = [4, 4, 4, 4, 4, 4, 16, 256];
/// The least work that one target of a larger hand takes.
const WORK_FOR_TARGET: u64 = 1_000;

/// A question about the whole numbers from `start` to `end`, both within an `i32`.
#[derive(Clone, Copy)]
struct Question<'a> {
    hand: &'a Hand,
    rules: Rules,
    start: i64,
    end: i64,
}

impl Dp {
    /// The whole numbers among `targets` that the hand makes, ascending.
    pub fn wholes_in(
        &mut self,
        hand: &Hand,
        rules: Rules,
        targets: &RangeInclusive<i64>,
        meter: &mut Meter,
    ) -> Result<Vec<i64>, GaveUp> {
        let (mut start, mut end) = (*targets.start(), *targets.end());
        let rules = narrowed(hand, &start.into(), rules);
        let few = FEW_TARGETS.get(hand.len()).copied();
        if few.is_none() || end.saturating_sub(start) >= MOST_MARKS {
            let ceiling =
                bounds::greatest_weight(&hand.cards).to_i64().map_or(i128::MAX, i128::from);
            let (least, most) =
                bounds::whole_range(&hand.cards, rules).unwrap_or((-ceiling, ceiling));
            let (Ok(first), Ok(last)) =
                (least.max(start.into()).try_into(), most.min(end.into()).try_into())
            else {
                return Ok(Vec::new());
            };
            (start, end) = (first, last);
        }
        let (length, is_wanted) =
            (end.saturating_sub(start).saturating_add(1), |it: &i64| targets.contains(it));
        let is_markable = i32::try_from(start).is_ok() && i32::try_from(end).is_ok();
        if length <= few.unwrap_or(4) || few.is_none() && !is_markable && length <= MOST_MARKS {
            return self.each_of(hand, &Vec::from_iter(start..=end), rules, false, meter);
        }
        let mut wanted = |all: &mut Vec<(Frac, _)>| {
            all.retain(|it| it.0.to_i64().as_ref().is_some_and(is_wanted))
        };
        let values = match self.chain_values(hand, rules, meter, &mut wanted, usize::MAX)? {
            Some(values) => values,
            None if is_markable && length <= MOST_MARKS => {
                let question = Question { hand, rules, start, end };
                return match few {
                    Some(_) if question.is_all_whole() => self.whole_pass(question, meter),
                    Some(_) => self.sweep(question, meter),
                    None => {
                        let bytes = 9 * length as usize;
                        meter.hold(bytes)?;
                        meter.beside(bytes, |meter| self.as_it_pays(question, meter))
                    }
                };
            }
            None => self.values(hand, rules, meter)?,
        };
        Ok(values.iter().filter_map(Frac::to_i64).filter(is_wanted).collect())
    }

    /// Searches for targets one by one, and turns to a pass over all values once that looks
    /// cheaper: first to the pass with whole steps, which leaves few targets, and then to the full.
    #[cold]
    fn as_it_pays(
        &mut self,
        question: Question<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<i64>, GaveUp> {
        let Question { hand, rules, start, end } = question;
        let mut tables: Option<Box<dyn Sweep>> = Some(match Quick::holds(&hand.cards) {
            true => Box::new(Tables::<Quick>::new(hand, rules, self.threads(hand))),
            false => Box::new(Tables::<Frac>::new(hand, rules, self.threads(hand))),
        });
        let mut wholes =
            Some(Question { rules: rules.whole(), ..question }).filter(Question::is_all_whole);
        let (mut open, mut made) = (Vec::from_iter(start..=end), question.marks());
        let (mut funds, mut searched, mut batch) = (WORK_FOR_TARGET * open.len() as u64, 0, 1);
        let mut lacks_whole_solution = false;
        while !open.is_empty() {
            if let Some(whole) = wholes {
                let limit = meter.cap(funds);
                let pass = self.whole_pass(whole, meter);
                match meter.uncap(limit, pass) {
                    Ok(Some(found)) if whole.rules == rules => return Ok(found),
                    Ok(Some(found)) => {
                        open.retain(|target| found.binary_search(target).is_err());
                        found.into_iter().for_each(|it| made.set(&Frac::from(it)));
                        (wholes, lacks_whole_solution, searched, batch) = (None, true, 0, 1);
                    }
                    Ok(None) => {}
                    Err(GaveUp::Memory) if meter.is_last_try() => (wholes, tables) = (None, None),
                    Err(why) => return Err(why),
                }
            } else if let Some(so_far) = &mut tables {
                match meter.beside(self.memory(), |meter| so_far.sweep(funds, &mut made, meter)) {
                    Ok(true) => break,
                    Ok(false) => {}
                    Err(GaveUp::Memory) if meter.is_last_try() => tables = None,
                    Err(why) => return Err(why),
                }
            }
            // A batch is spread evenly over the range, so that its cost foretells the rest.
            let (stride, mut place, mut targets) =
                (open.len().div_ceil(batch * self.threads(hand).count()), 0, Vec::new());
            open.retain(|&target| {
                place += 1;
                let is_taken = place % stride == stride / 2;
                targets.extend(is_taken.then_some(target));
                !is_taken
            });
            let (before, held) = (meter.spent, tables.as_ref().map_or(0, |it| it.bytes()));
            let search = |meter: &mut Meter| {
                self.each_of(hand, &targets, rules, lacks_whole_solution, meter)
            };
            meter.beside(held, search)?.into_iter().for_each(|it| made.set(&Frac::from(it)));
            let work = meter.spent - before;
            searched += work;
            // Later targets gain from the filters of earlier ones, so the forecast is too high.
            funds = searched
                .max((work / targets.len().max(1) as u64).saturating_mul(open.len() as u64) / 16);
            batch *= 2;
        }
        Ok(question.read(made))
    }

    /// Those of `targets` that the hand makes, by a search for each.
    fn each_of(
        &mut self,
        hand: &Hand,
        targets: &[i64],
        rules: Rules,
        lacks_whole_solution: bool,
        meter: &mut Meter,
    ) -> Result<Vec<i64>, GaveUp> {
        let check = |dp: &mut Self, number: usize, meter: &mut Meter| {
            let target = Frac::from(targets[number]);
            let is_made = if lacks_whole_solution {
                dp.one_of(hand, &target, [narrowed(hand, &target, rules); 2], meter)?.is_some()
            } else {
                dp.makes(hand, &target, rules, meter)?
            };
            Ok(is_made.then_some(targets[number]))
        };
        if hand.len() < FEW_TARGETS.len() || targets.len() == 1 || self.threads(hand).count() == 1 {
            return (0..targets.len())
                .filter_map(|it| check(self, it, meter).transpose())
                .collect();
        }
        Crew::all(self.threads(hand), targets.len(), self.memory()).run(meter, &|meter, queue| {
            let mut dp = Self { parallel: false, ..self.clone() };
            queue.serve(&mut |number| check(&mut dp, number, meter));
        })
    }

    fn whole_pass(
        &mut self,
        question: Question<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<i64>, GaveUp> {
        let Question { hand, rules, start, end } = question;
        let threads = self.threads(hand);
        let mut search = Search::new(hand, rules, &mut self.quick, meter, threads);
        search.wholes_in(start.max(0) as u64, end as u64, rules.any_subset)
    }

    /// The full pass over a small hand.
    fn sweep(&mut self, question: Question<'_>, meter: &mut Meter) -> Result<Vec<i64>, GaveUp> {
        let (Question { hand, rules, .. }, mut marks) = (question, question.marks());
        let mut subsets = hand.playable(rules.any_subset);
        if Quick::holds(&hand.cards) {
            let mut search = Search::new(hand, rules, &mut self.quick, meter, Threads::ONE);
            subsets.try_for_each(|subset| search.sweep(subset, &mut marks))?;
        } else {
            let mut search = Search::new(hand, rules, &mut self.big, meter, Threads::ONE);
            subsets.try_for_each(|subset| search.sweep(subset, &mut marks))?;
        }
        Ok(question.read(marks))
    }
}

impl Question<'_> {
    /// Whether the pass with whole steps answers it. That marks from 0 on, however far out the range
    /// begins.
    fn is_all_whole(&self) -> bool {
        let Self { hand, rules, start, end } = *self;
        rules == rules.whole()
            && hand.cards.iter().all(|card| card.is_integer() && !card.is_negative())
            && Quick::holds(&hand.cards)
            && (0..=(4 * (end - start) + 4_096).max(1 << (2 * hand.len())).min(4 * MOST_MARKS))
                .contains(&end)
    }

    fn marks(&self) -> Marks {
        Marks::new(self.start as i32, (self.end - self.start + 1) as usize)
    }

    /// The targets that are marked and that the rules permit, and those that are cards.
    fn read(&self, mut marks: Marks) -> Vec<i64> {
        // Of whole numbers, the rules can only forbid those up to 0.
        for (flag, value) in marks.flags.iter_mut().zip(self.start..=0) {
            *flag &= self.rules.permits(&Frac::from(value)).is_ok();
        }
        let cards = self.hand.cards.iter().filter(|card| self.hand.shows(card, self.rules));
        cards.for_each(|card| marks.set(card));
        (self.start..=self.end)
            .zip(marks.flags)
            .filter_map(|(it, made)| made.then_some(it))
            .collect()
    }
}
