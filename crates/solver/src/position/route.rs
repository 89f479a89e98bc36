//! Working a whole expression out, move by move.

use std::iter::once;
use std::ops::Range;

use frac_core::Frac;
use make24_expr::{Expr, Node, Op};

use super::{Move, Position};
use crate::{IllegalStep, Step};

impl Position {
    /// Where each number of `expr` lies on the table. Of equal numbers, one that can be joined is
    /// kept for joining, and a fixed order takes the first run of neighbours that fits.
    fn find(&self, expr: &Expr) -> Result<Vec<usize>, IllegalStep> {
        let nodes = expr.nodes();
        let is_join = |at: usize| nodes.get(at) == Some(&Node::Op(Op::Join));
        let wanted = nodes.iter().enumerate().filter_map(|(at, node)| {
            let Node::Number(number) = node else { return None };
            let is_joined =
                is_join(at + 1) || is_join(at + 2) && matches!(nodes[at + 1], Node::Number(_));
            Some((number, is_joined))
        });
        let (wanted, count): (Vec<_>, _) = (wanted.collect(), self.numbers().len());
        let fits = |place: usize, &(number, is_joined): &(&Frac, bool)| {
            self.numbers()[place] == *number && (self.can_join(place) || !is_joined)
        };
        if self.0.rules().in_order {
            let within = |mut places: Range<usize>| -> Option<Vec<_>> {
                wanted.iter().map(|it| places.find(|&place| fits(place, it))).collect()
            };
            let mut runs =
                (wanted.len()..=count).map(|end| end - wanted.len()..end).chain(once(0..count));
            if let Some(places) = runs.find_map(within) {
                return Ok(places);
            }
        }
        // A number that does not fit is still taken, so that the move can say what is wrong.
        let mut places = Vec::with_capacity(wanted.len());
        for &(number, is_joined) in &wanted {
            let free =
                (0..count).filter(|it| !places.contains(it) && self.numbers()[*it] == *number);
            let best = free.min_by_key(|&place| self.can_join(place) != is_joined);
            places.push(best.ok_or(IllegalStep::NotOnTable)?);
        }
        Ok(places)
    }

    /// The moves that work `expr` out, in the order of evaluation.
    pub fn route(&self, expr: &Expr) -> Result<Vec<Move>, IllegalStep> {
        // Each number on the table has a tag, which follows it from place to place.
        let mut tags: Vec<_> = (0..self.numbers().len()).collect();
        let mut leaves = self.find(expr)?.into_iter();
        let leaf = |_| leaves.next().expect("each number has a place");
        let (mut position, mut moves) = (self.clone(), Vec::new());
        expr.try_fold(leaf, |op, operands| {
            let place = |tag| tags.iter().position(|it| it == tag).ok_or(IllegalStep::Order);
            let places = operands.iter().map(place).collect::<Result<Vec<_>, _>>()?;
            let played = position.move_at(op, &places)?;
            let mut taken = (0..).map(|place| position.takes(&played, place));
            tags.retain(|_| taken.next() == Some(false));
            let tag = self.numbers().len() + moves.len();
            tags.insert(position.landing(&played), tag);
            position = position.play(&played);
            moves.push(played);
            Ok::<_, IllegalStep>(tag)
        })?;
        Ok(moves)
    }

    /// The [`route`](Self::route) of `expr`, as a player writes it down.
    pub fn steps(&self, expr: &Expr) -> Result<Vec<Step>, IllegalStep> {
        let mut position = self.clone();
        let write = |played: &Move| {
            let step = position.step(played);
            position = position.play(played);
            step
        };
        Ok(self.route(expr)?.iter().map(write).collect())
    }

    /// How each number on the table is made, after `moves` are played in turn from this position.
    pub fn exprs(&self, moves: &[Move]) -> Vec<Expr> {
        let mut exprs: Vec<Expr> = self.numbers().iter().map(Expr::number).collect();
        let mut position = self.clone();
        for played in moves {
            let made = Expr::apply(played.op, played.places.map(|place| exprs[place].clone()));
            let mut taken = (0..).map(|place| position.takes(played, place));
            exprs.retain(|_| taken.next() == Some(false));
            exprs.insert(position.landing(played), made);
            position = position.play(played);
        }
        exprs
    }
}
