//! Collects what any engine finds into classes, and keeps the simplest solution of each.

mod forest;
mod fronts;

use std::ops::Deref;

use frac_core::Frac;
use make24_expr::{Distinct, Expr, Forms, Op};

pub(crate) use forest::{Forest, Tree};
pub(crate) use fronts::{Class, Fronts};

use crate::exhaustive::Token;
use crate::hand::Hand;

/// The distinct solutions of a puzzle, simplest first. It derefs to a slice of [`Expr`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    list: Vec<Expr>,
    count: usize,
    pub(crate) complete: bool,
    pub(crate) needs_fractions: bool,
}

impl Solutions {
    /// The number of distinct solutions found, which a limit on the list does not cap.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether [`count`](Self::count) is the total. If not, a limit ended the search early.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether there is a solution, and every solution has a fractional step.
    pub fn needs_fractions(&self) -> bool {
        self.needs_fractions
    }
}

impl Deref for Solutions {
    type Target = [Expr];

    fn deref(&self) -> &[Expr] {
        &self.list
    }
}

impl IntoIterator for Solutions {
    type Item = Expr;
    type IntoIter = std::vec::IntoIter<Expr>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Solutions {
    type Item = &'a Expr;
    type IntoIter = std::slice::Iter<'a, Expr>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

/// The solutions of one puzzle so far. It is reused from hand to hand for its memory.
pub(crate) struct Listing {
    pub forest: Forest,
    pub forms: Forms,
    /// With no level, all solutions are one class, which leaves the simplest of all.
    pub level: Option<Distinct>,
    best: Fronts,
    any_whole: bool,
}

impl Default for Listing {
    fn default() -> Self {
        let (forest, best) = Default::default();
        Self { forest, forms: Forms::new(Distinct::Tree), level: None, best, any_whole: false }
    }
}

/// A clone starts empty, as nothing here outlives a call.
impl Clone for Listing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Listing {
    pub fn begin(&mut self, hand: &Hand, level: Option<Distinct>) {
        if self.memory() > 1 << 24 {
            *self = Self::default();
        }
        self.forest.begin(hand);
        self.forms.reset(level.unwrap_or_default());
        self.best.clear();
        (self.level, self.any_whole) = (level, false);
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.best.len()
    }

    /// The bytes held, with those that the finished list will need.
    pub fn memory(&self) -> usize {
        self.forest.memory() + self.forms.memory() + self.best.memory() + 320 * self.len()
    }

    /// Whether `a + b` and `b + a` are two solutions.
    pub fn wants_mirrors(&self) -> bool {
        self.level == Some(Distinct::Tree)
    }

    #[inline]
    pub fn card_class(&mut self, card: &Frac) -> Class {
        self.level.map(|_| self.forms.number(card))
    }

    #[inline]
    pub fn joined_class(&mut self, op: Op, left: Class, right: Class, value: &Frac) -> Class {
        Some(self.forms.join(op, left?, right?, value))
    }

    /// Takes a whole solution, and says whether it is the simplest of its class so far.
    #[inline]
    pub fn offer(&mut self, class: Class, tree: Tree) -> bool {
        self.any_whole |= !tree.has_fraction();
        let class = class.map(|form| self.forms.close(form));
        self.best.offer(class, tree, |a, b| self.forest.compare(a, b).is_le())
    }

    /// Takes a whole solution in postfix order.
    pub fn offer_postfix(&mut self, tokens: &[Token], hand: &Hand) {
        let marks = (self.forest.trees.len(), self.forest.sizes.len());
        let mut stack: Vec<(Frac, Class, u32)> = Vec::new();
        for token in tokens {
            let part = match *token {
                Token::Card(place) => {
                    let card = &hand.cards[place];
                    (card.clone(), self.card_class(card), hand.first_equal(place) as u32)
                }
                Token::Op(op) => {
                    let (Some(right), Some(left)) = (stack.pop(), stack.pop()) else { return };
                    let Some(value) = op.apply(&left.0, &right.0) else { return };
                    let outcome = self.forest.outcome(&value);
                    let tree =
                        self.forest.join(op, left.2, right.2, outcome, !self.wants_mirrors());
                    let class = self.joined_class(op, left.1, right.1, &value);
                    (value, class, self.forest.plant(tree))
                }
            };
            stack.push(part);
        }
        let Some((_, class, root)) = stack.pop() else { return };
        if !self.offer(class, self.forest.trees[root as usize]) {
            self.forest.trees.truncate(marks.0);
            self.forest.sizes.truncate(marks.1);
        }
    }

    /// The simplest solution, when all solutions are one class.
    pub fn only(&self, hand: &Hand) -> Option<Expr> {
        let mut only = None;
        self.best.for_each(|_, tree| only = Some(self.forest.expr(&tree, hand)));
        only
    }

    /// The `limit` simplest solutions.
    pub fn finish(&self, hand: &Hand, limit: usize) -> Solutions {
        let mut trees = Vec::with_capacity(self.len());
        self.best.for_each(|_, tree| trees.push(tree));
        let order = |a: &Tree, b: &Tree| self.forest.compare(a, b);
        if limit < trees.len() {
            trees.select_nth_unstable_by(limit, order);
            trees.truncate(limit);
        }
        trees.sort_unstable_by(order);
        Solutions {
            list: trees.iter().map(|tree| self.forest.expr(tree, hand)).collect(),
            count: self.len(),
            complete: true,
            needs_fractions: self.len() > 0 && !self.any_whole,
        }
    }
}
