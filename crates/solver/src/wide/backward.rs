//! From a value down: whether a group makes it, and by which last steps.

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};

use super::card::spell;
use super::filter::{Filter, Size};
use super::groups::{Id, Side, Split};
use super::operators::{Chain, Operand, other_operand};
use super::search::{Search, Steps};
use super::set::{heap_bytes, work};
use crate::walk::{Halt, Walk, satisfied};
use crate::{GaveUp, Rules};

/// An answer is remembered if it took more work than this.
const WORTH_REMEMBERING: u64 = 256;
const ANSWER_BYTES: usize = 96;
/// The values of a group of up to this many cards are made as soon as it is asked about.
const ALWAYS_BUILT: u8 = 2;

/// A value that a group is to make.
pub(super) type Goal = (Id, Frac);

/// How a group makes a value, but for any last steps of one operand.
pub(super) enum Way {
    /// A card, or joined digits.
    Numeral(Expr),
    Step {
        op: Op,
        operands: [Goal; 2],
        /// Whether swapping the operands gives another way, which is not reported.
        has_mirror: bool,
    },
}

/// A step over a split that is to make `value`, of which one operand is still to be found.
pub(super) struct Guess<'a> {
    pub split: Split,
    pub op: Op,
    /// A value of the small side.
    pub known: &'a Frac,
    pub is_known_left: bool,
    pub value: &'a Frac,
}

impl Guess<'_> {
    /// The step with `other` from the large side, if that is legal and makes the value.
    pub fn way(&self, other: &Frac, rules: Rules) -> Option<Way> {
        let Self { split, op, .. } = *self;
        let (small, large) = ((split.small, self.known.clone()), (split.large, other.clone()));
        let operands = if self.is_known_left { [small, large] } else { [large, small] };
        let result = rules.step(op, &[operands[0].1.clone(), operands[1].1.clone()]).ok()?;
        let has_mirror = op.is_commutative() && split.side == Side::Either;
        (result == *self.value).then_some(Way::Step { op, operands, has_mirror })
    }
}

impl Way {
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Numeral(expr) => 2 * size_of_val(expr.nodes()),
            Self::Step { operands, .. } => operands.iter().map(|it| heap_bytes(&it.1)).sum(),
        }
    }
}

impl Search<'_> {
    /// Whether a group makes `value`.
    #[inline]
    pub fn makes(&mut self, id: Id, value: &Frac) -> Result<bool, GaveUp> {
        match &self.memo.groups[id].values {
            Some(values) => Ok(values.contains(value)),
            None => self.search_for(id, value),
        }
    }

    fn search_for(&mut self, id: Id, value: &Frac) -> Result<bool, GaveUp> {
        let size = self.memo.groups[id].size;
        if size <= ALWAYS_BUILT {
            return Ok(self.values(id)?.contains(value));
        }
        if !self.is_possible(id, value) {
            return Ok(false);
        }
        let goal = (id, value.clone());
        if let Some(&answer) = (size > 3).then(|| self.memo.answers.get(&goal)).flatten() {
            return Ok(answer);
        }
        let before = self.meter.spent;
        self.meter.charge(work(value) * (1 + 2 * self.memo.unary.ops.len() as u64))?;
        let stop = &mut |_: &mut Self, _| Err(Halt::Satisfied);
        let answer = satisfied(match self.memo.unary.ops.is_empty() {
            true => self.each_way(id, value, stop),
            false => {
                self.sources(id, value).iter().try_for_each(|it| self.each_way(id, &it.value, stop))
            }
        })?;
        let spent = self.meter.spent - before;
        if size > 3 && spent > WORTH_REMEMBERING && self.spare_bytes() > 0 {
            self.memo.answer_bytes += ANSWER_BYTES + heap_bytes(value);
            self.memo.answers.insert(goal, answer);
            self.hold(0)?;
        }
        self.note_spent(id, spent).map(|()| answer)
    }

    /// False only if no step of a group can make `value`.
    #[inline(always)]
    pub fn is_possible(&self, id: Id, value: &Frac) -> bool {
        value.bits() <= self.memo.most_bits(id) && self.memo.pass.rules.admits(value).is_ok()
    }

    /// `value`, and the values that a group could make and then turn into it.
    #[inline]
    pub fn sources(&self, id: Id, value: &Frac) -> Chain {
        self.memo.unary.before(value, self.memo.most_bits(id))
    }

    /// Visits each way in which a group makes `value`, in an order that depends on nothing else.
    pub fn each_way(
        &mut self,
        id: Id,
        value: &Frac,
        visit: &mut dyn FnMut(&mut Self, Way) -> Walk,
    ) -> Walk {
        let size = self.memo.groups[id].size;
        if size == 1 {
            let is_card = self.memo.groups.cards(id)[0].value == *value;
            return if is_card { visit(self, Way::Numeral(Expr::number(value))) } else { Ok(()) };
        }
        let filter = self.memo.groups[id].filter.as_ref();
        if filter.is_some_and(|it| !it.may_have(Size::of(value))) || !self.is_possible(id, value) {
            return Ok(());
        }
        // A number has more than three bits for each digit after its first.
        if self.memo.joins(id) && value.is_integer() && value.bits() > 3 * u64::from(size - 1) {
            self.meter.charge(8)?;
            if let Some(expr) = spell(self.memo.groups.cards(id), value, self.memo.pass.rules) {
                visit(self, Way::Numeral(expr))?;
            }
        }
        let mut place = 0;
        while let Some(split) = self.split(id, place)? {
            self.each_way_over(split, value, visit)?;
            place += 1;
        }
        Ok(())
    }

    /// For each value of the small side, undoes each step to learn what the large side must make.
    #[inline(always)]
    fn each_way_over(
        &mut self,
        split: Split,
        value: &Frac,
        visit: &mut dyn FnMut(&mut Self, Way) -> Walk,
    ) -> Walk {
        let (steps, most_bits) = (self.memo.steps(split.side), self.memo.most_bits(split.large));
        for place in 0.. {
            let Some(known) = &self.value_at(split.small, place)? else { break };
            let large = &self.memo.groups[split.large];
            let open = match &large.filter {
                Some(filter) if large.values.is_some() || self.memo.unary.ops.is_empty() => {
                    likely(steps, filter, known, value)
                }
                _ => steps,
            };
            self.meter.charge(2 * work(known).max(work(value)))?;
            for (op, is_known_left) in open.iter() {
                let guess = Guess { split, op, known, is_known_left, value };
                let mut ask = |search: &mut Self, other: &Frac| {
                    search.meter.charge(work(other))?;
                    let is_made = search.makes(split.large, other)?;
                    if is_made { search.confirm(&guess, other, visit) } else { Ok(()) }
                };
                match other_operand(op, known, is_known_left, value, most_bits) {
                    Operand::None => {}
                    Operand::One(other) => ask(self, &other)?,
                    Operand::EitherSign(other) => {
                        ask(self, &other)?;
                        if !other.is_zero() {
                            ask(self, &-other)?;
                        }
                    }
                    Operand::Any => {
                        self.each_value(split.large, &mut |it, other| {
                            it.confirm(&guess, other, visit)
                        })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Visits the way that `other`, a value of the large side, completes, if the step is right.
    #[inline(never)]
    fn confirm(
        &mut self,
        guess: &Guess,
        other: &Frac,
        visit: &mut dyn FnMut(&mut Self, Way) -> Walk,
    ) -> Walk {
        self.meter.charge(2 * work(other))?;
        match guess.way(other, self.memo.pass.rules) {
            Some(way) => visit(self, way),
            None => Ok(()),
        }
    }

    /// The first expression found by which a group makes `value`.
    pub fn first(&mut self, id: Id, value: &Frac) -> Result<Option<Expr>, GaveUp> {
        let sources = self.sources(id, value);
        for source in &sources {
            let mut found = None;
            satisfied(self.each_way(id, &source.value, &mut |_, way| {
                found = Some(way);
                Err(Halt::Satisfied)
            }))?;
            let expr = match found {
                None => continue,
                Some(Way::Numeral(expr)) => expr,
                Some(Way::Step { op, operands: [left, right], .. }) => {
                    Expr::binary(op, self.made(&left)?, self.made(&right)?)
                }
            };
            let wrap = |expr, (op, _)| Expr::apply(op, Operands::One([expr]));
            return Ok(Some(source.steps(&sources).fold(expr, wrap)));
        }
        Ok(None)
    }

    /// The [`first`](Self::first) expression for a goal that is known to be met.
    pub fn made(&mut self, (id, value): &Goal) -> Result<Expr, GaveUp> {
        Ok(self.first(*id, value)?.expect("the group makes the value"))
    }
}

/// The `steps`, less most of those of `+ - * /` for which `large` lacks the other operand.
#[inline(always)]
fn likely(steps: Steps, large: &Filter, known: &Frac, value: &Frac) -> Steps {
    let sizes = Size::of_steps(known, value).filter(|_| !known.is_zero() && !value.is_zero());
    let Some([sum, difference, product, known_over_value, value_over_known]) = sizes else {
        return steps;
    };
    let others = [difference, difference, sum, value_over_known, known_over_value, product];
    steps.filter(
        #[inline(always)]
        |step| large.may_have(others[step]),
    )
}
