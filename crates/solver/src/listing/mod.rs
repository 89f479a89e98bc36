//! Collects what any engine finds into classes, and keeps the simplest solution of each.

mod forest;
mod fronts;

use std::ops::Deref;

use frac_core::Frac;
use make24_expr::{Basic, Distinct, Expr, Forms};

pub(crate) use forest::{Forest, Tree};
pub(crate) use fronts::{Class, Fronts};

use crate::MAX_CARDS;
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

/// The solutions of one puzzle so far.
///
/// The forest and the forms last from hand to hand while the hands come from one small deck, so
/// that an engine can reuse the parts that it has built. Each time they start afresh, the edition
/// changes.
pub(crate) struct Listing {
    pub forest: Forest,
    pub forms: Forms,
    /// With no level, all solutions are one class, which leaves the simplest of all.
    level: Option<Distinct>,
    edition: u64,
    most_brackets: u8,
    /// For each card of the hand, its place in the deck.
    leaves: [u8; MAX_CARDS],
    best: Fronts,
    any_whole: bool,
}

/// The most cards that the deck grows to.
const MOST_IN_DECK: usize = 40;
/// Between hands, the parts are dropped once they take more bytes than this.
const KEPT_BYTES: usize = 128 << 10;
/// Past this many bytes, their memory is given back too.
const RELEASED_BYTES: usize = 8 << 20;

impl Default for Listing {
    fn default() -> Self {
        let (forest, level, edition, leaves, best, any_whole) = Default::default();
        let forms = Forms::new(Distinct::Tree);
        Self { forest, forms, level, edition, most_brackets: u8::MAX, leaves, best, any_whole }
    }
}

/// A clone starts empty.
impl Clone for Listing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Listing {
    pub fn begin(&mut self, hand: &Hand, level: Option<Distinct>) {
        let memory = self.memory();
        if memory > RELEASED_BYTES {
            *self = Self { edition: self.edition, ..Self::default() };
        }
        if level != self.level || memory > KEPT_BYTES || !self.find_leaves(hand) {
            let deck = &mut self.forest.deck;
            if deck.len() + hand.len() > MOST_IN_DECK {
                deck.clear();
            }
            for card in &hand.cards {
                if let Err(place) = deck.binary_search(card) {
                    deck.insert(place, card.clone());
                }
            }
            self.forest.replant();
            self.forms.reset(level.unwrap_or_default());
            self.level = level;
            self.edition += 1;
            self.find_leaves(hand);
        }
        self.set_most_brackets(u8::MAX);
        self.best.clear();
        self.any_whole = false;
    }

    /// Looks the cards up in the deck, and says whether they are all there.
    #[inline]
    fn find_leaves(&mut self, hand: &Hand) -> bool {
        let (deck, mut place) = (self.forest.deck.as_slice(), 0);
        self.leaves.iter_mut().zip(&hand.cards).all(|(leaf, card)| {
            place += deck[place..].iter().take_while(|&other| other != card).count();
            *leaf = place as u8;
            place < deck.len()
        })
    }

    pub fn level(&self) -> Option<Distinct> {
        self.level
    }

    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// Lets an engine leave out solutions with more brackets than this.
    pub fn set_most_brackets(&mut self, most: u8) {
        self.edition += u64::from(std::mem::replace(&mut self.most_brackets, most) != most);
    }

    #[inline]
    pub fn admits(&self, tree: &Tree) -> bool {
        tree.brackets() <= self.most_brackets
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

    /// The class, if it is wanted, and the tree of the card at `place` in the hand.
    #[inline]
    pub fn card(&mut self, place: usize, classed: bool) -> (Class, u32) {
        let leaf = self.leaves[place];
        let card = &self.forest.deck[usize::from(leaf)];
        ((classed && self.level.is_some()).then(|| self.forms.number(card)), leaf.into())
    }

    #[inline]
    pub fn joined_class(&mut self, op: Basic, left: Class, right: Class, value: &Frac) -> Class {
        Some(self.forms.join(op, left?, right?, value))
    }

    /// Takes a whole solution, and says whether it is the simplest of its class so far.
    #[inline(always)]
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
                    let (class, leaf) = self.card(place, true);
                    (hand.cards[place].clone(), class, leaf)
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
        let tree = self.forest.trees[root as usize];
        if !(self.admits(&tree) && self.offer(class, tree)) {
            self.forest.trees.truncate(marks.0);
            self.forest.sizes.truncate(marks.1);
        }
    }

    /// The simplest solution, when all solutions are one class.
    pub fn only(&self) -> Option<Expr> {
        let mut only = None;
        self.best.for_each(|_, tree| only = Some(self.forest.expr(&tree)));
        only
    }

    /// The `limit` simplest solutions.
    pub fn finish(&self, limit: usize) -> Solutions {
        let mut trees = Vec::with_capacity(self.len());
        self.best.for_each(|_, tree| trees.push(tree));
        let order = |a: &Tree, b: &Tree| self.forest.compare(a, b);
        if limit < trees.len() {
            trees.select_nth_unstable_by(limit, order);
            trees.truncate(limit);
        }
        trees.sort_unstable_by(order);
        Solutions {
            list: trees.iter().map(|tree| self.forest.expr(tree)).collect(),
            count: self.len(),
            complete: true,
            needs_fractions: self.len() > 0 && !self.any_whole,
        }
    }
}
