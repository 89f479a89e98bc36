//! The first solution of a complete search, written out from the joins that it stacked.

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::Node;

use super::crew::Threads;
use super::plan::{LARGE, MOST_SUBSETS};
use super::search::{Search, Want};
use super::store::Store;
use crate::GaveUp;
use crate::hand::{Subset, single};

impl<N: Number> Search<'_, N> {
    /// The first expression over `subset` that makes `target`, in postfix order.
    pub fn first(&mut self, subset: Subset, target: &N) -> Result<Option<Vec<Node>>, GaveUp> {
        let made = match single(subset) {
            Some(place) => self.cards[place].same(target),
            None if self.should_meet(subset) => {
                !self.rules.faults_of(target).any() && self.meet_in_the_middle(subset, target)?
            }
            None => self.joins(subset, target, Want::First)?,
        };
        if !made {
            return Ok(None);
        }
        let mut nodes = Vec::with_capacity(2 * self.hand.len());
        self.write(subset, target, true, &mut nodes)?;
        Ok(Some(nodes))
    }

    /// Whether the cards are many, but not so many that the values of half of them are out of reach.
    #[inline]
    fn should_meet(&self, subset: Subset) -> bool {
        subset.count_ones() as usize >= LARGE
            && !self.is_rising
            && self.hand.count_parts(subset) <= MOST_SUBSETS
    }

    /// Appends an expression for a value that `subset` is known to make. If `stacked`, its last
    /// step is on top of the stack already.
    fn write(
        &mut self,
        subset: Subset,
        value: &N,
        stacked: bool,
        nodes: &mut Vec<Node>,
    ) -> Result<(), GaveUp> {
        if let Some(place) = single(subset) {
            nodes.push(Node::Number(self.hand.cards[place].clone()));
            return Ok(());
        }
        if !stacked {
            if let Some(value) = self.too_large(subset, value) {
                return self.write_exactly(subset, &value, nodes);
            }
            self.joins_here(subset, value, Want::First)?;
        }
        let join = self.store.found.pop().expect("a value that was made has a last step");
        let small = (join.split.small, &join.known, false);
        let large = (join.split.large, &join.other, join.continued);
        // With the longer operand on the left, a chain of sums or products needs no brackets.
        let swap = join.way.op.is_commutative() && single(join.split.large).is_none();
        let (left, right) = if swap { (large, small) } else { join.way.order(small, large) };
        for (side, value, stacked) in [left, right] {
            self.write(side, value, stacked, nodes)?;
        }
        nodes.push(Node::Op(join.way.op.op()));
        Ok(())
    }

    /// [`Self::write`] on big numbers, which finds the same expression.
    #[cold]
    fn write_exactly(
        &mut self,
        subset: Subset,
        value: &Frac,
        nodes: &mut Vec<Node>,
    ) -> Result<(), GaveUp> {
        let (hand, rules, store) = (self.hand, self.rules, &mut Store::default());
        self.meter.beside(self.store.memory(), |meter| {
            Search::new(hand, rules, store, meter, Threads::ONE).write(subset, value, false, nodes)
        })
    }
}
