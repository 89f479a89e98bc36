//! The order in which the members of a sum or a product are written.

use frac_core::Frac;
use make24_expr::Op;

/// Where a part stands in a sum or a product: the least is written first.
///
/// It depends only on the part's value and last operator. From the top bit down it holds whether
/// the part is subtracted or divided by, its group, and its rough size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(u32);

/// The size of a value, to 22 bits. Equal values have equal sizes, and those of 0 and 1 are
/// theirs alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rough(u32);

const INVERSE: u32 = 1 << 31;
const GROUP: u32 = 1 << 29;
const SIZE: u32 = GROUP - 1;

impl Rough {
    pub const ZERO: Self = Self::from_float(0.0);
    pub const ONE: Self = Self::from_float(1.0);

    #[inline]
    pub fn of(value: &Frac) -> Self {
        match value.to_i64() {
            Some(whole) => Self::from_float(whole as f32),
            None => Self(Self::from_float(value.to_f64() as f32).0 | 1),
        }
    }

    #[inline]
    const fn from_float(value: f32) -> Self {
        Self(value.to_bits() >> 2 & SIZE)
    }
}

impl Place {
    pub const FIRST: Self = Self(0);
    /// It comes after the place of any part.
    pub const NOWHERE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// Plain cards come after longer parts, and those that could make a step zero, negative or
    /// fractional come last.
    #[inline]
    pub fn of_card(card: &Frac) -> Self {
        let is_plain = card.is_integer() && !card.is_negative() && !card.is_zero();
        Self((if is_plain { 2 * GROUP } else { 3 * GROUP }) | Rough::of(card).0)
    }

    /// Products lead a sum, the largest first. Sums lead a product, unless they are worth 1.
    #[inline(always)]
    pub(super) fn of_step(op: Op, size: Rough) -> Self {
        Self(match op {
            Op::Negate => size.0,
            Op::Mul | Op::Div => SIZE ^ size.0,
            Op::Add | Op::Sub => (if size == Rough::ONE { 3 * GROUP } else { 0 }) | size.0,
            Op::Join => (2 * GROUP) | size.0,
            _ => GROUP | size.0,
        })
    }

    /// The size of the part.
    #[inline(always)]
    pub(super) fn size(self, is_product: bool) -> Rough {
        Rough((self.0 ^ if is_product { SIZE } else { 0 }) & SIZE)
    }

    /// The place of the same part after it changes sides, if `inverse`.
    #[inline(always)]
    pub fn inverted_if(self, inverse: bool) -> Self {
        Self(self.0 ^ (u32::from(inverse) * INVERSE))
    }

    /// Whether the part is subtracted or divided by.
    #[inline(always)]
    pub fn is_inverse(self) -> bool {
        self.0 >= INVERSE
    }

    /// Whether a card in this place is a whole number that no other card shares it with.
    #[inline(always)]
    pub fn names_a_card(self) -> bool {
        let least = (2 * GROUP) | Rough::ONE.0;
        (least..(2 * GROUP) | Rough::from_float(4e6).0).contains(&(self.0 & !INVERSE))
    }
}

/// A term of a sum or a factor of a product.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub place: Place,
    /// The caller's number for it.
    pub part: u32,
}

/// Moves the pairs that cancel to the end of sorted `members`, and says whether there are any.
#[inline(always)]
pub(super) fn move_pairs_last<'a, T: PartialEq + 'a>(
    members: &mut [Member],
    value: impl Fn(usize) -> &'a T,
) -> bool {
    let mut unpaired = members.len();
    for mut inverse in (0..members.len()).rev() {
        // Each pair that moved took a plain member from before this one.
        inverse = inverse.wrapping_sub((members.len() - unpaired) / 2);
        let Some(&member) = members.get(inverse).filter(|it| it.place.is_inverse()) else { break };
        let cancels = |it: &Member| {
            !it.place.is_inverse() && value(it.part as usize) == value(member.part as usize)
        };
        if let Some(plain) = members[..inverse].iter().rposition(cancels) {
            members[inverse..unpaired].rotate_left(1);
            members[plain..unpaired - 1].rotate_left(1);
            unpaired -= 2;
        }
    }
    unpaired < members.len()
}
