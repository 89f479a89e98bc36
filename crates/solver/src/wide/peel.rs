//! The quick attempt at a large hand: spend a few cards at a time, keeping what is still needed
//! small, and search only the last few completely. It proves nothing when it fails.

use std::rc::Rc;

use frac_core::Frac;
use hashbrown::HashSet;
use make24_expr::{Expr, Op};

use super::backward::{Goal, Guess};
use super::groups::Id;
use super::operators::{Operand, other_operand};
use super::payoff::STEP_WORK;
use super::search::Search;
use super::set::work;
use crate::GaveUp;

/// A group of up to this many cards is searched completely.
const LAST_CARDS: u8 = 4;
/// Of a group's splits, only this many are tried, and none that spends more cards than these.
const MOST_SPLITS: usize = 32;
const MOST_SPENT: u8 = 3;

/// What is still needed, after steps that lead from it to the target.
struct Need {
    goal: Goal,
    /// The lower, the likelier it is that the goal can be met.
    score: f64,
    step: Option<Peeled>,
}

struct Peeled {
    op: Op,
    spent: Goal,
    is_spent_left: bool,
    makes: Rc<Need>,
}

/// The likeliest needs of one number of cards.
struct Beam {
    needs: Vec<Need>,
    width: usize,
    /// No need with this score or more is among them.
    bar: f64,
}

impl Beam {
    fn narrow(&mut self) {
        let mut seen = HashSet::new();
        self.needs.sort_by(|a, b| a.score.total_cmp(&b.score));
        self.needs.retain(|need| seen.len() < self.width && seen.insert(need.goal.clone()));
        self.bar = self.needs.get(self.width - 1).map_or(self.bar, |last| last.score);
    }
}

fn score(value: &Frac) -> f64 {
    match value.to_pair() {
        Some((above, below)) => (above as f64 - 0.25).abs() * below as f64,
        None => value.bits() as f64 * 2e38,
    }
}

impl Search<'_> {
    /// Looks for a solution, keeping the `width` likeliest needs for each number of cards.
    pub fn peel(&mut self, all: Id, target: &Frac, width: usize) -> Result<Option<Expr>, GaveUp> {
        let beam = |_| Beam { needs: Vec::new(), width, bar: f64::INFINITY };
        let mut beams: Vec<_> = (0..=self.memo.groups[all].size).map(beam).collect();
        let start = Need { goal: (all, target.clone()), score: 0.0, step: None };
        beams.last_mut().expect("a hand has cards").needs.push(start);
        let mut kept = 0;
        while let Some(mut beam) = beams.pop() {
            beam.narrow();
            kept += beam.needs.len();
            for need in beam.needs {
                let need = Rc::new(need);
                let (id, value) = &need.goal;
                let cards = self.memo.groups.cards(*id);
                let is_card = || cards.iter().any(|card| card.value == *value);
                if self.memo.pass.rules.any_subset && is_card() {
                    return self.complete(&need, Expr::number(value)).map(Some);
                } else if cards.len() > LAST_CARDS.into() {
                    self.spend_cards(&need, &mut beams)?;
                    let needs = beams.iter().map(|it| it.needs.capacity()).sum::<usize>() + kept;
                    self.hold(needs * size_of::<Need>())?;
                } else if self.makes(*id, value)? {
                    let made = self.made(&need.goal)?;
                    return self.complete(&need, made).map(Some);
                }
            }
        }
        Ok(None)
    }

    fn spend_cards(&mut self, need: &Rc<Need>, beams: &mut [Beam]) -> Result<(), GaveUp> {
        let ((id, value), rules) = (&need.goal, self.memo.pass.rules);
        for place in 0..MOST_SPLITS {
            let Some(split) = self.split(*id, place)? else { break };
            if self.memo.groups[split.small].size > MOST_SPENT {
                break;
            }
            let beam = &mut beams[usize::from(self.memo.groups[split.large].size)];
            let (steps, most_bits) =
                (self.memo.steps(split.side), self.memo.most_bits(split.large));
            for known in self.values(split.small)?.iter() {
                self.meter.charge(steps.count() * STEP_WORK * work(known).max(work(value)))?;
                for (op, is_spent_left) in steps.iter() {
                    let other = match other_operand(op, known, is_spent_left, value, most_bits) {
                        Operand::None => continue,
                        Operand::One(other) | Operand::EitherSign(other) => other,
                        Operand::Any => Frac::ONE,
                    };
                    let guess = Guess { split, op, known, is_known_left: is_spent_left, value };
                    let score = score(&other);
                    if score < beam.bar
                        && self.is_possible(split.large, &other)
                        && guess.way(&other, rules).is_some()
                    {
                        let (spent, makes) = ((split.small, known.clone()), need.clone());
                        let step = Some(Peeled { op, spent, is_spent_left, makes });
                        beam.needs.push(Need { goal: (split.large, other), score, step });
                        if beam.needs.len() >= 4 * beam.width {
                            beam.narrow();
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// The solution that `expr`, which meets `need`, leads to.
    fn complete(&mut self, mut need: &Need, mut expr: Expr) -> Result<Expr, GaveUp> {
        while let Some(Peeled { op, spent, is_spent_left, makes }) = &need.step {
            let spent = self.made(spent)?;
            let (left, right) = if *is_spent_left { (spent, expr) } else { (expr, spent) };
            (need, expr) = (makes, Expr::binary(*op, left, right));
        }
        Ok(expr)
    }
}
