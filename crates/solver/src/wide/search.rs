//! A search under one set of rules, and what it remembers.

use frac_core::Frac;
use hashbrown::HashMap;
use make24_expr::Op;

use super::card::Card;
use super::groups::{Groups, Id, Side, Split};
use super::operators::Unary;
use crate::budget::Meter;
use crate::hand::places;
use crate::{GaveUp, Ops, Rules};

/// Rules, and those of their operators that are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pass {
    pub rules: Rules,
    pub ops: Ops,
}

/// Steps of two operands over a split: two bits for each operator, of which the lower has the
/// small side on the left.
#[derive(Clone, Copy)]
pub(super) struct Steps(pub u32);

impl Steps {
    pub const fn bit(op: Op, is_small_left: bool) -> u32 {
        1 << (2 * op as u32 + !is_small_left as u32)
    }

    /// The bits of the steps that have a small side `a` and a large side `b` in `a + b`, `a - b`,
    /// `b - a`, `a * b`, `a / b` and `b / a`.
    const BASIC: [u32; 6] = [
        Self::bit(Op::Add, true) | Self::bit(Op::Add, false),
        Self::bit(Op::Sub, true),
        Self::bit(Op::Sub, false),
        Self::bit(Op::Mul, true) | Self::bit(Op::Mul, false),
        Self::bit(Op::Div, true),
        Self::bit(Op::Div, false),
    ];

    /// These steps, less those of the six [`BASIC`](Self::BASIC) ones whose place is not `open`.
    #[inline(always)]
    pub fn filter(self, is_open: impl Fn(usize) -> bool) -> Self {
        let mut bits = self.0;
        macro_rules! unrolled {
            ($($place:literal)*) => {$(
                if self.0 & Self::BASIC[$place] != 0 {
                    bits &= !(u32::from(!is_open($place)) * Self::BASIC[$place]);
                }
            )*};
        }
        unrolled!(0 1 2 3 4 5);
        Self(bits)
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.count_ones().into()
    }

    /// Each operator, and whether the small side is on its left.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (Op, bool)> {
        places(self.0).map(|bit| (Op::ALL[bit / 2], bit % 2 == 0))
    }
}

/// All that is known under one [`Pass`]. It changes the time taken, never an answer.
pub(super) struct Memo {
    pub pass: Pass,
    pub groups: Groups,
    pub unary: Unary,
    /// For each [`Side`].
    steps: [Steps; 3],
    /// Under operators that need the limit on digits, the most bits that it leaves a step.
    limit_bits: u64,
    /// Whether a group makes a value, where that took long to find out.
    pub answers: HashMap<(Id, Frac), bool>,
    pub answer_bytes: usize,
    pub value_bytes: usize,
}

impl Memo {
    pub fn new(pass: Pass) -> Self {
        let Pass { rules, ops } = pass;
        let binary = || ops.iter().filter(|&op| op.arity() == 2 && op != Op::Join);
        let bits = |is_left| binary().map(|op| Steps::bit(op, is_left)).sum::<u32>();
        let mirrored = binary().filter(|op| !op.is_commutative()).map(|op| Steps::bit(op, false));
        let mut groups = Groups::default();
        groups.in_order = rules.in_order;
        let digits = Rules { ops, ..rules }.digit_limit().unwrap_or(0);
        Self {
            pass,
            groups,
            unary: Unary { ops: ops.iter().filter(|op| op.arity() == 1).collect(), rules },
            steps: [bits(true), bits(false), bits(true) + mirrored.sum::<u32>()].map(Steps),
            limit_bits: (10 * u64::from(digits)).div_ceil(3),
            answers: HashMap::new(),
            answer_bytes: 0,
            value_bytes: 0,
        }
    }

    /// The group of a whole hand. If the deck is full, all that is known is dropped.
    pub fn open(&mut self, row: &[Card]) -> Id {
        self.groups.of_row(row).unwrap_or_else(|| {
            *self = Self::new(self.pass);
            self.open(row)
        })
    }

    pub fn bytes(&self) -> usize {
        self.groups.bytes + self.answer_bytes + self.value_bytes
    }

    #[inline]
    pub fn steps(&self, side: Side) -> Steps {
        self.steps[side as usize]
    }

    /// No value of the group has more bits than this.
    #[inline]
    pub fn most_bits(&self, id: Id) -> u64 {
        self.limit_bits.max(self.groups[id].most_bits.into())
    }

    pub fn joins(&self, id: Id) -> bool {
        self.groups[id].may_join && self.pass.ops.contains(Op::Join)
    }
}

/// One call's use of a [`Memo`].
pub(super) struct Search<'a> {
    pub memo: &'a mut Memo,
    pub meter: &'a mut Meter,
    /// The bytes that the call holds outside the memo.
    pub other_bytes: usize,
}

impl Search<'_> {
    /// Fails if `bytes` more are more than the search may hold.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), GaveUp> {
        self.meter.hold(self.memo.bytes() + self.other_bytes + bytes)
    }

    /// The bytes that may go to what only saves time: up to half of all.
    pub fn spare_bytes(&self) -> usize {
        (self.meter.most_bytes() / 2).saturating_sub(self.memo.bytes() + self.other_bytes)
    }

    /// A group's split at this place, the most uneven first.
    #[inline]
    pub fn split(&mut self, id: Id, place: usize) -> Result<Option<Split>, GaveUp> {
        let before = self.memo.groups.bytes;
        let split = self.memo.groups.split(id, place);
        self.account_for_groups(before).map(|()| split)
    }

    pub fn splits(&mut self, id: Id) -> Result<Vec<Split>, GaveUp> {
        (0..).map_while(|place| self.split(id, place).transpose()).collect()
    }

    /// The groups that a solution with `size` of the cards of `all` may use.
    pub fn parts(&mut self, all: Id, size: u8) -> Result<Vec<Id>, GaveUp> {
        if size == self.memo.groups[all].size {
            return Ok(vec![all]);
        }
        let before = self.memo.groups.bytes;
        let parts = self.memo.groups.parts(all, size);
        self.account_for_groups(before).map(|()| parts)
    }

    #[inline]
    fn account_for_groups(&mut self, before: usize) -> Result<(), GaveUp> {
        match self.memo.groups.bytes - before {
            0 => Ok(()),
            added => self.meter.charge(added as u64 / 32).and_then(|()| self.hold(0)),
        }
    }
}
