//! Solutions under construction, and which of two is the simpler.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use frac_core::Frac;
use make24_expr::{Basic, Expr, Node, Op};
use smallvec::SmallVec;

use super::order::{Place, Rough};
use super::tree::*;
use super::{Class, Context};
use crate::MAX_CARDS;

/// Trees that share their subtrees. The first ones are the cards of the deck.
#[derive(Default)]
pub(crate) struct Forest {
    /// Different cards, ascending.
    pub deck: SmallVec<[Frac; 8]>,
    pub trees: Vec<Tree>,
    /// The classes of the trees, as far as they are known.
    pub(super) classes: Vec<Class>,
    /// The sizes of steps that do not fit in a [`Size`].
    sizes: Vec<Frac>,
    pub(super) style: Style,
}

/// What counts in writing a tree.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Style {
    /// Whether the operands of `+` and `*` take their simpler order.
    pub swaps: bool,
    /// Which of `NESTED` and `UNORDERED` count against a tree.
    pub flaws: u32,
}

/// The result of a step, as it bears on simplicity.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    size: Size,
    rough: Rough,
    flaws: u32,
}

/// The cap on a step's weight, so that a sum of weights cannot overflow. A fraction has the cap.
const MOST_WEIGHT: u32 = 1 << 26;

impl Forest {
    /// Drops every tree, and starts again with the cards of the deck.
    pub(super) fn replant(&mut self) {
        self.sizes.clear();
        self.trees.clear();
        self.classes.clear();
        self.trees.reserve(32);
        self.trees.extend(self.deck.iter().zip(0..).map(|(card, first)| Tree::card(card, first)));
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.trees) + size_of_val(&*self.classes) + size_of_val(&*self.sizes)
    }

    /// A point to [`rewind`](Self::rewind) to.
    #[inline]
    pub fn mark(&self) -> (usize, usize) {
        (self.trees.len(), self.sizes.len())
    }

    /// Drops the trees that were planted after `mark`.
    #[inline]
    pub fn rewind(&mut self, mark: (usize, usize)) {
        self.trees.truncate(mark.0);
        self.classes.truncate(mark.0);
        self.sizes.truncate(mark.1);
    }

    #[inline]
    pub fn outcome(&mut self, value: &Frac) -> Outcome {
        let whole = value.to_i64().and_then(|whole| Size::try_from(whole.unsigned_abs()).ok());
        let size = whole.filter(|&size| size < STORED).unwrap_or_else(|| {
            self.sizes.push(value.abs());
            STORED + self.sizes.len() as Size - 1
        });
        let flaws = u32::from(value.is_negative()) * NEGATIVE;
        let flaws = flaws | (u32::from(!value.is_integer()) * FRACTIONAL);
        Outcome { size, rough: Rough::of(value), flaws }
    }

    #[inline]
    pub fn plant(&mut self, tree: Tree) -> u32 {
        self.trees.push(tree);
        self.trees.len() as u32 - 1
    }

    #[inline]
    pub(super) fn set_class(&mut self, tree: u32, class: Class) {
        if self.classes.len() <= tree as usize {
            self.classes.resize(self.trees.len(), None);
        }
        self.classes[tree as usize] = class;
    }

    /// `left op right`, or its mirror image where the style prefers that.
    #[inline(always)]
    pub fn join(&self, op: Basic, left: u32, right: u32, outcome: Outcome) -> Tree {
        let swap = self.style.swaps & op.is_commutative() && self.swaps(op.op(), left, right);
        let (left, right) = select_unpredictable(swap, (right, left), (left, right));
        match self.style.flaws {
            0 => self.grow(op.op(), left, right, outcome),
            _ => self.append(op, left, right, outcome),
        }
    }

    /// `left op right` in that order, judged as a sum or a product with a new last member.
    #[inline(always)]
    pub(super) fn append(&self, op: Basic, left: u32, right: u32, outcome: Outcome) -> Tree {
        let (a, b) = (&self.trees[left as usize], &self.trees[right as usize]);
        let mut tree = self.grow(op.op(), left, right, outcome);
        let last = a.last_member(op.op());
        tree.tail = b.place.inverted_if(!op.is_commutative());
        let flaws = u32::from(b.is_kin(op as u8)) * (NESTED | UNORDERED);
        tree.rank |= (flaws | (u32::from(last > tree.tail) * UNORDERED)) & self.style.flaws;
        let has_unit = !op.is_additive() & ((a.size() == Rough::ONE) | (b.size() == Rough::ONE));
        tree.traits |= u16::from(has_unit | (outcome.rough == Rough::ZERO)) * PADDED;
        tree.traits |= u16::from((last == tree.tail) & !last.names_a_card()) * TIED;
        if !op.is_commutative() && self.has_plain_member(op, a, b.size()) {
            tree.traits |= PAIRED;
        }
        tree
    }

    /// Any step on `operands`, which stay in their order.
    #[inline(always)]
    pub(super) fn grow(&self, op: Op, left: u32, right: u32, outcome: Outcome) -> Tree {
        let (a, b) = (&self.trees[left as usize], &self.trees[right as usize]);
        let largest = if a.largest | b.largest | outcome.size < STORED {
            a.largest.max(b.largest).max(outcome.size)
        } else {
            self.larger(self.larger(a.largest, b.largest), outcome.size)
        };
        let mut sums = (a.rank & ADDITIVE) + a.brackets_under(op, 0);
        let mut weight = a.weight.saturating_add(outcome.size.min(MOST_WEIGHT));
        if op.arity() == 2 {
            sums += (b.rank & ADDITIVE) + b.brackets_under(op, 1);
            weight = weight.saturating_add(b.weight);
        }
        sums += u32::from(op.basic().is_none()) * WIDER_STEP;
        let traits = a.traits | b.traits | 1 << op as u8;
        let flaws = (a.rank | b.rank) & FLAWS | outcome.flaws;
        let rank = sums | flaws | (count_kinds(traits) * KIND);
        let (place, first) = (Place::of_step(op, outcome.rough), a.first);
        Tree { rank, largest, weight, left, right, place, tail: place, traits, first, op: op as u8 }
    }

    /// An order of the operands is worth its new brackets, its members' places, and then its
    /// leftmost card.
    #[inline(always)]
    fn swaps(&self, op: Op, left: u32, right: u32) -> bool {
        let (a, b) = (&self.trees[left as usize], &self.trees[right as usize]);
        let brackets = |a: &Tree, b: &Tree| a.brackets_under(op, 0) + b.brackets_under(op, 1);
        let (kept, swapped) = (brackets(a, b), brackets(b, a));
        let by_place = (self.style.flaws != 0) & !a.is_kin(op as u8) & (a.place != b.place);
        if (kept == swapped) & !by_place {
            return self.compare_shapes(right, left).is_lt();
        }
        select_unpredictable(kept == swapped, b.place < a.place, swapped < kept)
    }

    /// Whether a flat `chain`, as the left operand of `op`, adds or multiplies by a part of `size`.
    #[inline(always)]
    fn has_plain_member<'a>(&'a self, op: Basic, mut chain: &'a Tree, size: Rough) -> bool {
        let mut found = false;
        while chain.is_kin(op as u8) {
            found |= (chain.op != op as u8) & (self.trees[chain.right as usize].size() == size);
            chain = &self.trees[chain.left as usize];
        }
        found | (chain.size() == size)
    }

    /// Orders whole solutions, simplest first.
    #[inline(always)]
    pub fn compare(&self, a: &Tree, b: &Tree) -> Ordering {
        let key = |it: &Tree| {
            u128::from(it.rank) << 64 | u128::from(it.largest) << 32 | u128::from(it.weight)
        };
        if a.largest | b.largest < STORED && key(a) != key(b) {
            return key(a).cmp(&key(b));
        }
        (a.rank.cmp(&b.rank))
            .then_with(|| self.compare_sizes(a.largest, b.largest))
            .then_with(|| self.break_tie(a, b))
    }

    /// Whether `a` is at least as simple as `b` anywhere in the `context`, and has a fractional
    /// step only if `b` has. They have the same cards and value.
    #[inline(always)]
    pub fn dominates(&self, a: &Tree, b: &Tree, context: &Context) -> bool {
        let flaws = a.rank & !b.rank;
        if a.wider_steps() != b.wider_steps() {
            // Only a joined number can take another digit.
            let is_replaceable = flaws & FRACTIONAL == 0 && b.op != Op::Join as u8;
            return a.wider_steps() < b.wider_steps() && is_replaceable;
        }
        let takes_members =
            context.takes_members(a, b) | (!b.rank & self.style.flaws & UNORDERED == 0);
        (flaws & FLAWS == 0) & context.adds_no_kind(a, b) & a.is_kin(b.op) & takes_members
            && (a.brackets() < b.brackets()
                || (a.brackets() == b.brackets()) & (a.weight <= b.weight)
                    && self.compare_sizes(a.largest, b.largest).is_le()
                    && self.break_tie(a, b).is_le())
    }

    #[inline(always)]
    fn compare_sizes(&self, a: Size, b: Size) -> Ordering {
        if a | b < STORED || a == b { a.cmp(&b) } else { self.compare_stored_sizes(a, b) }
    }

    #[inline(never)]
    fn compare_stored_sizes(&self, a: Size, b: Size) -> Ordering {
        self.size(a).cmp(&self.size(b))
    }

    pub(super) fn size(&self, size: Size) -> Frac {
        size.checked_sub(STORED).map_or(size.into(), |place| self.sizes[place as usize].clone())
    }

    fn larger(&self, a: Size, b: Size) -> Size {
        if self.compare_sizes(a, b).is_gt() { a } else { b }
    }

    /// Putting a subtree that is earlier in this order into a tree makes the tree earlier, which
    /// [`Self::dominates`] relies on.
    #[inline(always)]
    fn break_tie(&self, a: &Tree, b: &Tree) -> Ordering {
        a.weight.cmp(&b.weight).then_with(|| self.compare_nodes(a, b))
    }

    /// A fixed order that favours small cards and long operands on the left.
    fn compare_nodes(&self, a: &Tree, b: &Tree) -> Ordering {
        ((a.first, b.cards(), a.op).cmp(&(b.first, a.cards(), b.op)))
            .then_with(|| self.compare_shapes(a.left, b.left))
            .then_with(|| self.compare_shapes(a.right, b.right))
    }

    /// The same order on planted trees.
    #[inline(always)]
    pub(super) fn compare_shapes(&self, a: u32, b: u32) -> Ordering {
        match a == b {
            true => Ordering::Equal,
            false => self.compare_nodes(&self.trees[a as usize], &self.trees[b as usize]),
        }
    }

    pub(super) fn expr(&self, tree: &Tree) -> Expr {
        // Writing from the end takes one loop. A right operand is next, and a left one waits.
        let length = 2 * tree.cards() - 1 + tree.wider_steps();
        let mut nodes = Vec::new();
        nodes.resize_with(length as usize, || Node::Op(Op::Add));
        let (mut waiting, mut depth, mut tree) = ([0; MAX_CARDS], 0, tree);
        let mut slots = nodes.iter_mut().rev();
        for slot in slots.by_ref() {
            let next = if let Some(&op) = Op::ALL.get(usize::from(tree.op)) {
                *slot = Node::Op(op);
                waiting[depth] = tree.left;
                depth += op.arity() - 1;
                tree.right
            } else {
                *slot = Node::Number(self.deck[usize::from(tree.first)].clone());
                let Some(below) = depth.checked_sub(1) else { break };
                depth = below;
                waiting[depth]
            };
            tree = &self.trees[next as usize];
        }
        // A wider step with two operands was counted twice.
        let spare = slots.len();
        if spare > 0 {
            nodes.drain(..spare);
        }
        Expr::from_nodes(nodes).expect("a tree is one whole expression")
    }
}
