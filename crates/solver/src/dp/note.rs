//! What one thread knows about one multiset.

use std::ops::Range;
use std::sync::Arc;

use super::wholes::Wholes;
use crate::Rules;

pub(super) struct Note<N> {
    /// The numbers of the cards, in the order of their values.
    pub key: u128,
    pub rules: Rules,
    /// The number of cards.
    pub size: u8,
    pub filter: Kept<u64>,
    pub values: Kept<N>,
    /// Where all the cards must be used, and where some may be left.
    pub wholes: [Option<Arc<Wholes>>; 2],
    /// About how many values the multiset has, or 0 if that is not known yet.
    pub count: u32,
    /// The work lost searching this multiset for want of a filter, since it was last considered.
    pub rent: u32,
    /// The rent at which making the filter is next considered.
    pub due: u32,
    /// See [`Number::ceiling`](frac_core::search::Number::ceiling).
    pub ceiling: f64,
}

pub(super) enum Kept<T> {
    Missing,
    /// Places in the store's own vector, for what is cheaper to make than to share.
    Own(Range<u32>),
    Shared(Arc<[T]>),
}

impl<T> Kept<T> {
    #[inline(always)]
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing)
    }

    #[inline(always)]
    pub fn get<'a>(&'a self, own: &'a [T]) -> Option<&'a [T]> {
        match self {
            Self::Missing => None,
            Self::Own(range) => Some(&own[range.start as usize..range.end as usize]),
            Self::Shared(items) => Some(items),
        }
    }

    #[inline(always)]
    pub fn expect<'a>(&'a self, own: &'a [T]) -> &'a [T] {
        self.get(own).expect("values are worked out before they are read")
    }
}
