//! Collects what any engine finds into classes, and keeps the simplest solution of each.

mod context;
mod cross;
mod ends;
mod forest;
mod fronts;
mod order;
mod parts;
mod quick;
mod respell;
mod solutions;
mod tree;

use frac_core::Frac;
use make24_expr::{Distinct, Expr, Forms, Op};

pub(crate) use context::Context;
pub(crate) use cross::{Cross, LastStep};
pub(crate) use ends::{Ends, Stand};
pub(crate) use fronts::{Class, Fronts};
pub(crate) use order::Place;
pub(crate) use parts::Part;
pub(crate) use quick::{Item, spell};
pub(crate) use respell::respell;
pub use solutions::Solutions;
pub(crate) use tree::Tree;

use self::forest::{Forest, Style};
use self::tree::{MARKS, NESTED, PAIRED, TIED, UNORDERED};
use crate::hand::Hand;
use crate::{MAX_CARDS, Ops, Rules};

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
    rules: Rules,
    shortcuts: Shortcuts,
    edition: u64,
    /// For each card of the hand, its place in the deck.
    leaves: [u8; MAX_CARDS],
    best: Fronts,
    any_whole: bool,
    /// Counts the trees made, and wraps when it is time to look at the budget.
    made: u8,
}

/// The work that an engine may leave out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shortcuts {
    /// Solutions with more brackets than this are not wanted.
    pub most_brackets: u8,
    /// Only flat trees are wanted.
    pub flat_only: bool,
    /// No tree is offered twice, so that many need no class. At the two coarser levels that also
    /// takes `flat_only`, and at the essential level solutions of one size.
    pub no_repeats: bool,
}

impl Shortcuts {
    pub const NONE: Self = Self { most_brackets: u8::MAX, flat_only: false, no_repeats: false };
}

/// Whether the flat spelling of any tree with these operators has only these: `a - (b - c)` needs `+`.
#[inline]
pub(crate) fn allows_flat(ops: Ops) -> bool {
    (ops.contains(Op::Add) || !ops.contains(Op::Sub))
        && (ops.contains(Op::Mul) || !ops.contains(Op::Div))
}

/// The most cards that the deck grows to.
const MOST_IN_DECK: usize = 40;
/// Between hands, the parts are dropped once they take more bytes than this.
const KEPT_BYTES: usize = 128 << 10;
/// Past this many bytes, their memory is given back too.
const RELEASED_BYTES: usize = 8 << 20;

impl Default for Listing {
    #[inline]
    fn default() -> Self {
        let (forest, level, rules, edition, leaves, best, any_whole) = Default::default();
        let (forms, shortcuts) = (Forms::new(Distinct::Tree), Shortcuts::NONE);
        Self { forest, forms, level, rules, shortcuts, edition, leaves, best, any_whole, made: 0 }
    }
}

/// A clone starts empty.
impl Clone for Listing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Listing {
    /// Starts on a puzzle.
    pub fn open(&mut self, hand: &Hand, level: Option<Distinct>, rules: Rules) {
        self.open_with(hand, level, rules, Shortcuts::NONE);
    }

    #[inline]
    pub fn open_with(
        &mut self,
        hand: &Hand,
        level: Option<Distinct>,
        rules: Rules,
        shortcuts: Shortcuts,
    ) {
        let memory = self.memory();
        if memory > RELEASED_BYTES {
            *self = Self { edition: self.edition, ..Self::default() };
        }
        let flaws = match level {
            Some(Distinct::Tree | Distinct::Commutative) => 0,
            _ if rules.in_order => NESTED,
            _ => NESTED | UNORDERED,
        };
        let swaps = level != Some(Distinct::Tree) && !rules.in_order;
        let style = Style { swaps, flaws };
        let is_alike = level == self.level && style == self.forest.style;
        if !is_alike || memory > KEPT_BYTES || !self.find_leaves(hand) {
            let deck = &mut self.forest.deck;
            // Four cards share few parts with the next hand, and none in a deck that is too wide.
            let is_wide = hand.len() == 4 && hand.cards[3] > MOST_IN_DECK.into();
            if is_wide || deck.len() + hand.len() > MOST_IN_DECK {
                deck.clear();
            }
            for card in &hand.cards {
                match deck.last() {
                    Some(last) if last >= card => {
                        if let Err(place) = deck.binary_search(card) {
                            deck.insert(place, card.clone());
                        }
                    }
                    _ => deck.push(card.clone()),
                }
            }
            self.forest.replant();
            self.forms.reset(level.unwrap_or_default());
            if hand.len() > 6 && level.is_some() {
                // Growing step by step would take a tenth of a short listing.
                self.forest.trees.reserve(4_096);
                self.forms.reserve(1_792);
            }
            (self.level, self.forest.style) = (level, style);
            self.edition += 1;
            self.find_leaves(hand);
        }
        self.set_shortcuts(shortcuts);
        self.best.clear();
        (self.rules, self.any_whole) = (rules, false);
    }

    /// Looks the cards up in the deck, and says whether they are all there. The places of cards
    /// then refer to this hand.
    #[inline]
    pub fn find_leaves(&mut self, hand: &Hand) -> bool {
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

    pub fn shortcuts(&self) -> Shortcuts {
        self.shortcuts
    }

    pub fn set_shortcuts(&mut self, shortcuts: Shortcuts) {
        self.edition += u64::from(std::mem::replace(&mut self.shortcuts, shortcuts) != shortcuts);
    }

    /// Whether a tree can be part of a solution that is wanted.
    #[inline]
    pub fn admits(&self, tree: &Tree) -> bool {
        let Shortcuts { most_brackets, flat_only, .. } = self.shortcuts;
        (tree.brackets() <= most_brackets) & (tree.is_flat() | !flat_only)
    }

    /// Whether no other tree that is offered can be in the class of this one.
    #[inline]
    pub fn is_alone(&self, tree: &Tree) -> bool {
        let shared = if self.level == Some(Distinct::Essential) { MARKS } else { TIED };
        self.shortcuts.no_repeats & (tree.traits & shared == 0)
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.best.len()
    }

    /// The number of classes that are at least as simple as a flat solution with whole steps, none
    /// negative, and these measures. With no `largest` step, any will do.
    pub fn count_up_to(
        &self,
        cards: u32,
        kinds: u32,
        brackets: u8,
        largest: Option<&Frac>,
    ) -> usize {
        let (rank, mut count) = (tree::rank(cards, kinds, brackets), 0);
        self.best.for_each(|_, tree| {
            let is_small = || largest.is_none_or(|it| self.forest.size(tree.largest) <= *it);
            count += usize::from(tree.rank < rank || tree.rank == rank && is_small());
        });
        count
    }

    /// The bytes held, with those that the finished list will need.
    pub fn memory(&self) -> usize {
        self.forest.memory() + self.forms.memory() + self.best.memory() + 320 * self.len()
    }

    /// Whether `a + b` and `b + a` are two solutions.
    pub fn wants_mirrors(&self) -> bool {
        self.level == Some(Distinct::Tree)
    }

    /// Takes a whole solution, and says whether it is the simplest of its class so far. One that
    /// [`is_alone`](Self::is_alone) needs no class.
    #[inline(always)]
    pub fn offer(&mut self, class: Class, tree: Tree) -> bool {
        self.any_whole |= !tree.has_fraction();
        if self.is_alone(&tree) {
            self.best.add(None, tree);
            return true;
        }
        let class = class.map(|form| self.forms.close(form));
        self.best.offer(class, tree, |a, b| self.forest.compare(a, b).is_le())
    }

    /// Like [`offer`](Self::offer), for a planted tree that may not be wanted.
    #[inline]
    pub fn offer_planted(&mut self, root: u32) -> bool {
        let tree = self.forest.trees[root as usize];
        self.admits(&tree) && {
            let is_classed = self.level.is_some() && !self.is_alone(&tree);
            let class = is_classed.then(|| self.class_of(root));
            self.offer(class, tree)
        }
    }

    /// The simplest solution, when all solutions are one class.
    pub fn only(&self) -> Option<Expr> {
        let mut only = None;
        self.best.for_each(|_, tree| only = Some(self.write(&tree)));
        only
    }

    /// The `limit` simplest solutions.
    pub fn finish(&self, limit: usize) -> Solutions {
        let mut trees = smallvec::SmallVec::<[Tree; 16]>::with_capacity(self.len());
        self.best.for_each(|_, tree| trees.push(tree));
        let order = |a: &Tree, b: &Tree| self.forest.compare(a, b);
        if limit < trees.len() {
            trees.select_nth_unstable_by(limit, order);
            trees.truncate(limit);
        }
        trees.sort_unstable_by(order);
        Solutions {
            list: trees.iter().map(|tree| self.write(tree)).collect(),
            count: self.len(),
            complete: true,
            simplest: true,
            needs_fractions: self.len() > 0 && !self.any_whole,
        }
    }

    #[inline]
    fn write(&self, tree: &Tree) -> Expr {
        let expr = self.forest.expr(tree);
        let is_final = tree.is_flat() && tree.traits & PAIRED == 0;
        if is_final { expr } else { respell(expr, self.rules) }
    }
}
