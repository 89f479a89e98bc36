//! A search that reports each hit, until its caller has enough or the budget runs out.

use crate::GaveUp;

/// Why a walk ended before it had seen everything.
pub(crate) enum Halt {
    Satisfied,
    GaveUp(GaveUp),
}

impl From<GaveUp> for Halt {
    fn from(why: GaveUp) -> Self {
        Self::GaveUp(why)
    }
}

pub(crate) type Walk = Result<(), Halt>;

/// Whether a walk stopped because it was satisfied.
#[inline]
pub(crate) fn satisfied(walk: Walk) -> Result<bool, GaveUp> {
    match walk {
        Ok(()) => Ok(false),
        Err(Halt::Satisfied) => Ok(true),
        Err(Halt::GaveUp(why)) => Err(why),
    }
}
