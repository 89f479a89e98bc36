//! Which trees of a value a flat solution can use.
//!
//! The members of a flat sum or product are in order, so a member can follow only the chains that end
//! before its place. Chains that end later than any step asks for are never built.

use std::hint::select_unpredictable;

use frac_core::Frac;
use make24_expr::Basic;

use super::order::{Place, Rough};

/// The places before which a product, and a sum, must end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ends([Place; 2]);

/// Where the trees of a value stand in a product and in a sum.
#[derive(Clone, Copy)]
pub(crate) struct Stand {
    places: [Place; 2],
    is_card: bool,
}

/// The index of what is kept for a product, and for a sum.
#[inline(always)]
pub(super) fn chain(op: Basic) -> usize {
    op.is_additive().into()
}

impl Ends {
    pub const NONE: Self = Self([Place::FIRST; 2]);
    pub const ALL: Self = Self([Place::NOWHERE; 2]);

    /// Whether a tree is wanted whose last step is `op`, with a member at the place `end`.
    #[inline(always)]
    pub fn reach(&self, op: Basic, end: Place) -> bool {
        end < self.0[chain(op)]
    }

    #[inline(always)]
    pub fn cover(self, other: Self) -> bool {
        (self.0[0] >= other.0[0]) & (self.0[1] >= other.0[1])
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }
}

impl Stand {
    /// That of a value without trees.
    pub const NONE: Self = Self { places: [Place::NOWHERE; 2], is_card: false };

    pub fn card(card: &Frac) -> Self {
        Self { places: [Place::of_card(card); 2], is_card: true }
    }

    /// Notes that `op` makes the value.
    #[inline(always)]
    pub fn add(&mut self, op: Basic, value: &Frac) {
        let place = &mut self.places[1 - chain(op)];
        if *place == Place::NOWHERE {
            *place = Place::of_step(op.op(), Rough::of(value));
        }
    }

    /// The place of the value as the member that `op` appends, or none that any [`Ends`] reach.
    #[inline(always)]
    pub fn as_last(&self, op: Basic) -> Place {
        let place = self.places[chain(op)];
        place.inverted_if(!op.is_commutative() & (place != Place::NOWHERE))
    }

    /// Whether `op` may append a member at `place` to some tree of the value.
    #[inline(always)]
    pub fn may_take(&self, op: Basic, place: Place) -> bool {
        self.is_chain(op) | (self.places[chain(op)] <= place)
    }

    #[inline(always)]
    fn is_chain(&self, op: Basic) -> bool {
        !self.is_card & (self.places[1 - chain(op)] != Place::NOWHERE)
    }

    /// With this value as one operand of `op`: the earliest place at which a flat result can end,
    /// and the ends that the other operand can have.
    ///
    /// Unless it `may_lead`, a sum of this value is not continued by `+`, nor a product by `*`.
    #[inline(always)]
    pub fn beside(&self, op: Basic, is_left: bool, may_lead: bool) -> (Place, Ends) {
        let is_inverse = !op.is_commutative();
        let end = select_unpredictable(is_inverse & is_left, Place::NOWHERE, self.as_last(op));
        let can_lead = select_unpredictable(is_inverse, is_left, may_lead & self.is_chain(op));
        let bound = select_unpredictable(end != Place::NOWHERE, end.next(), Place::FIRST);
        let ends = select_unpredictable(
            op.is_additive(),
            [Place::NOWHERE, bound],
            [bound, Place::NOWHERE],
        );
        (select_unpredictable(can_lead, Place::FIRST.inverted_if(is_inverse), end), Ends(ends))
    }
}
