//! A build that only lists the solutions of four small cards, for `cargo xtask table`.
//!
//! That command is the first that a newcomer runs, and the other searches take far longer to compile
//! than the table takes to compute. In this build no call reaches them, so the compiler leaves them
//! out. The switch is not a feature, which cargo could turn on for other users of the crate.

use make24_expr::Distinct;

use super::four;
use crate::hand::Hand;
use crate::{GaveUp, Puzzle, Solutions, Solver};

/// The alias in `.cargo/config.toml` sets this.
pub(crate) const IS_SLIM: bool = option_env!("MAKE24_SLIM_BUILD").is_some();

impl Solver {
    /// Like [`simplest`](Self::simplest), but it gives up where that would search.
    pub(super) fn slim_simplest(
        &mut self,
        puzzle: &Puzzle,
        distinct: Distinct,
        limit: usize,
    ) -> Result<Solutions, GaveUp> {
        let (hand, target, rules) = (Hand::new(puzzle.cards()), puzzle.target(), puzzle.rules());
        let (narrowed, shortcuts) = self.plan(&hand, target, rules, Some(distinct));
        self.listing.open_with(&hand, Some(distinct), rules, shortcuts);
        let is_plain = hand.len() == 4
            && !rules.is_wide()
            && !rules.any_subset
            && !self.listing.wants_mirrors();
        let listed = is_plain.then(|| four::list(&hand, target, narrowed, &mut self.listing));
        listed.flatten().map(|()| self.listing.finish(limit)).ok_or(GaveUp::Work)
    }
}
