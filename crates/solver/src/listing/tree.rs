//! One node of a solution, with all that its simplicity depends on.

use frac_core::Frac;
use make24_expr::Op;

use super::order::{Place, Rough};

/// An expression in a [`Forest`](super::Forest).
#[derive(Clone, Copy)]
pub(crate) struct Tree {
    /// From the top down: cards, wider steps, [`FLAWS`], kinds of operator, brackets.
    pub(super) rank: u32,
    /// The largest step, or 0 for a card.
    pub(super) largest: Size,
    /// The first tie-break: the sum of the steps' sizes, each capped.
    pub(super) weight: u32,
    /// The operands. A step with one operand has it on both sides.
    pub(super) left: u32,
    pub(super) right: u32,
    /// Where the tree stands as a member of a sum or a product.
    pub(super) place: Place,
    /// Where its own last member stands, if it is a sum or a product.
    pub(super) tail: Place,
    /// A bit for each kind of operator used, and the [`MARKS`].
    pub(super) traits: u16,
    /// The place in the deck of the leftmost card.
    pub(super) first: u8,
    /// The last step's place in [`Op::ALL`], or [`CARD`].
    pub(super) op: u8,
}

/// The size of a step: a whole number below `STORED`, or else `STORED` plus a place in the forest.
pub(super) type Size = u32;
pub(super) const STORED: Size = 1 << 31;

pub(super) const CARD: u8 = Op::ALL.len() as u8;

pub(super) const KIND: u32 = 1 << 8;
/// The members of a sum or a product are out of order.
pub(super) const UNORDERED: u32 = 1 << 12;
/// A sum is bracketed inside a sum, or a product inside a product.
pub(super) const NESTED: u32 = 1 << 13;
pub(super) const NEGATIVE: u32 = 1 << 14;
pub(super) const FRACTIONAL: u32 = 1 << 15;
pub(super) const FLAWS: u32 = UNORDERED | NESTED | NEGATIVE | FRACTIONAL;
pub(super) const WIDER_STEP: u32 = 1 << 16;
const ONE_CARD: u32 = 1 << 27;
/// The parts of a rank that add up over operands.
pub(super) const ADDITIVE: u32 = !(WIDER_STEP - KIND);

/// Two members may have the same place, so that another tree has the same flat form.
pub(super) const TIED: u16 = 1 << 13;
/// There may be a term worth 0 or a factor worth 0 or 1.
pub(super) const PADDED: u16 = 1 << 14;
/// There may be a pair that cancels.
pub(super) const PAIRED: u16 = 1 << 15;
/// Hints that have no bearing on simplicity. They mean something only in a flat tree.
pub(super) const MARKS: u16 = TIED | PADDED | PAIRED;
const _: () = assert!(1 << CARD <= TIED, "each operator needs a bit below the marks");

/// By operator and by last operator of an operand: the brackets on the left, and on the right.
const BRACKETS: [[[u8; 2]; 16]; 16] = {
    let (mut table, mut index) = ([[[0; 2]; 16]; 16], 0);
    while index < Op::ALL.len() * Op::ALL.len() {
        let (outer, inner) = (index / Op::ALL.len(), index % Op::ALL.len());
        let (left, right) = Op::ALL[outer].brackets(Some(Op::ALL[inner]), Some(Op::ALL[inner]));
        table[outer][inner] = [left as u8, right as u8];
        index += 1;
    }
    table
};

/// The rank of a flat tree of `+ - * /` whose steps are whole and not negative.
pub(super) fn rank(cards: u32, kinds: u32, brackets: u8) -> u32 {
    cards * ONE_CARD + kinds * KIND + u32::from(brackets)
}

/// The number of kinds of operator among `traits`. Not every processor can count bits.
#[inline(always)]
pub(super) fn count_kinds(traits: u16) -> u32 {
    match traits & !MARKS {
        basic @ 0..16 => (0x4332_3221_3221_2110_u64 >> (4 * basic)) as u32 & 7,
        kinds => kinds.count_ones(),
    }
}

impl Tree {
    /// The card at the place `first` of the deck.
    #[inline]
    pub(super) fn card(card: &Frac, first: u8) -> Self {
        let rank = ONE_CARD | u32::from(card.is_negative() || !card.is_integer());
        let (place, traits) = (Place::of_card(card), u16::from(card.is_zero()) * PADDED);
        let (largest, weight, left, right) = (0, 0, 0, 0);
        Self { rank, largest, weight, left, right, place, tail: place, traits, first, op: CARD }
    }

    pub fn has_fraction(&self) -> bool {
        self.rank & FRACTIONAL != 0
    }

    /// Whether every sum and product is one chain with its members in order.
    pub fn is_flat(&self) -> bool {
        self.rank & (NESTED | UNORDERED) == 0
    }

    pub fn brackets(&self) -> u8 {
        self.rank as u8
    }

    pub(super) fn cards(&self) -> u32 {
        self.rank / ONE_CARD
    }

    pub(super) fn wider_steps(&self) -> u32 {
        self.rank % ONE_CARD / WIDER_STEP
    }

    /// The brackets that this tree needs as the left (0) or the right (1) operand of `op`.
    #[inline(always)]
    pub(super) fn brackets_under(&self, op: Op, side: usize) -> u32 {
        BRACKETS[op as usize][usize::from(self.op & 15)][side].into()
    }

    /// Whether the last operator is kin to the one at the place `op` of [`Op::ALL`]: it is the same,
    /// or they make one chain as `+` and `-` do.
    #[inline(always)]
    pub(super) fn is_kin(&self, op: u8) -> bool {
        self.op ^ op <= u8::from(op <= Op::Div as u8)
    }

    /// The place of the last member, when this tree is the left operand of `op`.
    #[inline(always)]
    pub(super) fn last_member(&self, op: Op) -> Place {
        std::hint::select_unpredictable(self.is_kin(op as u8), self.tail, self.place)
    }

    #[inline(always)]
    pub(super) fn size(&self) -> Rough {
        self.place.size(self.is_kin(Op::Mul as u8))
    }
}
