//! The ways in which a calculation can be played in a position.
//!
//! Equal numbers can differ in their place, where the order is fixed, and in whether they can be
//! joined. So one written step may lead to several positions.

use make24_expr::{Expr, Node, Op};
use make24_solver::{IllegalStep, Move, Position};
use smallvec::SmallVec;

use super::Work;
use crate::check::finding::Finding;

/// A calculation that is played up to some node.
#[derive(Clone)]
pub(super) struct Route {
    pub position: Position,
    pub moves: Vec<Move>,
    /// The places of the operands that wait for their operator.
    waiting: SmallVec<[usize; 4]>,
    node: usize,
}

/// Each way to play `expr`, from the left of the table. It is an error if there is none.
pub(super) fn routes(
    start: &Position,
    expr: &Expr,
    work: &mut Work,
) -> Result<Vec<Route>, Finding> {
    let rules = start.puzzle().rules();
    let mut open = vec![Route {
        position: start.clone(),
        moves: Vec::new(),
        waiting: SmallVec::new(),
        node: 0,
    }];
    let (mut found, mut fault) = (Vec::new(), None);
    while let Some(mut route) = open.pop() {
        work.spend(Work::MOVE)?;
        route.node += 1;
        match expr.nodes().get(route.node - 1) {
            Some(Node::Number(number)) => {
                let numbers = route.position.numbers();
                let from =
                    route.waiting.last().filter(|_| rules.in_order).map_or(0, |last| last + 1);
                let fits = (from..numbers.len())
                    .filter(|it| numbers[*it] == *number && !route.waiting.contains(it));
                let mut places: SmallVec<[usize; 4]> = fits.collect();
                if !rules.in_order && !rules.ops.contains(Op::Join) {
                    places.truncate(1);
                } else if !rules.in_order {
                    // Results lie last, and taking them first saves the cards that can be joined.
                    places.reverse();
                }
                for &place in places.iter().rev() {
                    let mut next = route.clone();
                    next.waiting.push(place);
                    open.push(next);
                }
            }
            Some(Node::Op(op)) => match route.take(*op) {
                Ok(()) => open.push(route),
                Err(illegal) => fault = fault.or(Some(illegal)),
            },
            _ => {
                let is_enough = !rules.in_order && route.moves.len() > 1;
                found.push(route);
                if is_enough {
                    break;
                }
            }
        }
    }
    match found.is_empty() {
        true => Err(Finding::Illegal(fault.unwrap_or(IllegalStep::Order), None)),
        false => Ok(found),
    }
}

impl Route {
    /// Applies `op` to the operands that came last.
    fn take(&mut self, op: Op) -> Result<(), IllegalStep> {
        let taken: SmallVec<[usize; 2]> =
            self.waiting.drain(self.waiting.len() - op.arity()..).collect();
        let played = self.position.move_at(op, &taken)?;
        self.position = self.position.play(&played);
        self.moves.push(played);
        for place in &mut self.waiting {
            *place -= taken.iter().filter(|&it| it < place).count();
        }
        let in_order = self.position.puzzle().rules().in_order;
        self.waiting.push(if in_order { taken[0] } else { self.position.numbers().len() - 1 });
        Ok(())
    }
}
