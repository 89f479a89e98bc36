//! Solutions under construction, and which of two is the simpler.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use frac_core::Frac;
use make24_expr::{Expr, Node, Op};
use smallvec::SmallVec;

/// Trees that share their subtrees. The first ones are the cards of the deck.
#[derive(Default)]
pub(crate) struct Forest {
    /// Different cards, ascending.
    pub deck: SmallVec<[Frac; 8]>,
    pub trees: Vec<Tree>,
    /// The sizes of steps that do not fit in a [`Size`].
    pub sizes: Vec<Frac>,
}

/// The size of a step: a whole number below `STORED`, or else `STORED` plus a place in `sizes`.
type Size = u32;
const STORED: Size = 1 << 31;

/// An expression, with all that its simplicity depends on.
#[derive(Clone, Copy)]
pub(crate) struct Tree {
    /// The last step's operator, or `None` for a card.
    op: Option<Op>,
    left: u32,
    right: u32,
    /// The largest step, or 0 for a card.
    largest: Size,
    cards: u8,
    /// The place in the deck of the leftmost card.
    first: u8,
    /// A bit for each kind of operator used, with `NEGATIVE` and `FRACTIONAL`.
    traits: u8,
    brackets: u8,
}

/// The result of a step, as it bears on simplicity.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    size: Size,
    traits: u8,
}

const NEGATIVE: u8 = 1 << 4;
const FRACTIONAL: u8 = 1 << 5;

impl Tree {
    pub fn has_fraction(&self) -> bool {
        self.traits & FRACTIONAL != 0
    }

    pub fn brackets(&self) -> u8 {
        self.brackets
    }

    /// Cards, fractional step, negative step, kinds of operator and brackets, as one number.
    #[inline]
    fn rank(&self) -> u32 {
        const KINDS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let kinds = KINDS[usize::from(self.traits & 15)];
        u32::from_be_bytes([self.cards, self.traits >> 4, kinds, self.brackets])
    }
}

impl Forest {
    /// Drops every tree, and starts again with the cards of the deck.
    pub fn replant(&mut self) {
        self.sizes.clear();
        self.trees.clear();
        self.trees.reserve(32);
        self.trees.extend(self.deck.iter().enumerate().map(|(place, card)| Tree {
            op: None,
            left: 0,
            right: 0,
            largest: 0,
            cards: 1,
            first: place as u8,
            traits: 0,
            brackets: u8::from(card.is_negative() || !card.is_integer()),
        }));
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.trees) + size_of_val(&*self.sizes)
    }

    #[inline]
    pub fn outcome(&mut self, value: &Frac) -> Outcome {
        let whole = value.to_i64().and_then(|whole| Size::try_from(whole.unsigned_abs()).ok());
        let size = whole.filter(|&size| size < STORED).unwrap_or_else(|| {
            self.sizes.push(value.abs());
            STORED + self.sizes.len() as Size - 1
        });
        let traits = u8::from(value.is_negative()) * NEGATIVE;
        let traits = traits | (u8::from(!value.is_integer()) * FRACTIONAL);
        Outcome { size, traits }
    }

    #[inline]
    pub fn plant(&mut self, tree: Tree) -> u32 {
        self.trees.push(tree);
        self.trees.len() as u32 - 1
    }

    /// `left op right`. With `may_swap`, the operands of `+` and `*` take their simpler order.
    #[inline]
    pub fn join(&self, op: Op, left: u32, right: u32, outcome: Outcome, may_swap: bool) -> Tree {
        let (a, b) = (&self.trees[left as usize], &self.trees[right as usize]);
        let larger = |x, y| if self.compare_sizes(x, y).is_gt() { x } else { y };
        let largest = if a.largest | b.largest | outcome.size < STORED {
            a.largest.max(b.largest).max(outcome.size)
        } else {
            larger(larger(a.largest, b.largest), outcome.size)
        };
        let brackets = |left: &Tree, right: &Tree| {
            let (around_left, around_right) = op.brackets(left.op, right.op);
            a.brackets + b.brackets + u8::from(around_left) + u8::from(around_right)
        };
        // This is what `compare` would say of the two orders, with few branches.
        let lead =
            |left: &Tree, right: &Tree| u16::from_be_bytes([brackets(left, right), left.first]);
        let may_swap = may_swap & op.is_commutative();
        let mut swap = may_swap & (lead(b, a) < lead(a, b));
        if may_swap & (lead(b, a) == lead(a, b)) {
            swap = self.break_tie(b, a).is_lt();
        }
        Tree {
            op: Some(op),
            left: select_unpredictable(swap, right, left),
            right: select_unpredictable(swap, left, right),
            largest,
            cards: a.cards + b.cards,
            first: select_unpredictable(swap, b.first, a.first),
            traits: a.traits | b.traits | outcome.traits | 1 << op as u8,
            brackets: select_unpredictable(swap, brackets(b, a), brackets(a, b)),
        }
    }

    /// Orders whole solutions, simplest first.
    #[inline]
    pub fn compare(&self, a: &Tree, b: &Tree) -> Ordering {
        (a.rank().cmp(&b.rank()))
            .then_with(|| self.compare_sizes(a.largest, b.largest))
            .then_with(|| self.break_tie(a, b))
    }

    /// Whether `a` is at least as simple as `b` whatever surrounds them. They have the same cards.
    #[inline]
    pub fn dominates(&self, a: &Tree, b: &Tree) -> bool {
        a.traits & !b.traits == 0
            && a.op.map(Op::is_additive) == b.op.map(Op::is_additive)
            && (a.brackets < b.brackets
                || a.brackets == b.brackets
                    && self.compare_sizes(a.largest, b.largest).is_le()
                    && self.break_tie(a, b).is_le())
    }

    #[inline]
    fn compare_sizes(&self, a: Size, b: Size) -> Ordering {
        if a | b < STORED { a.cmp(&b) } else { self.compare_stored_sizes(a, b) }
    }

    #[inline(never)]
    fn compare_stored_sizes(&self, a: Size, b: Size) -> Ordering {
        let value = |size: Size| match size.checked_sub(STORED) {
            Some(place) => self.sizes[place as usize].clone(),
            None => size.into(),
        };
        value(a).cmp(&value(b))
    }

    /// A fixed order that favours small cards and long operands on the left. Putting an earlier
    /// subtree into a tree makes the tree earlier, which [`Self::dominates`] relies on.
    #[inline]
    fn break_tie(&self, a: &Tree, b: &Tree) -> Ordering {
        (a.first, b.cards, a.op).cmp(&(b.first, a.cards, b.op)).then_with(|| {
            self.break_tie_below(a.left, b.left)
                .then_with(|| self.break_tie_below(a.right, b.right))
        })
    }

    fn break_tie_below(&self, a: u32, b: u32) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        self.break_tie(&self.trees[a as usize], &self.trees[b as usize])
    }

    pub fn expr(&self, tree: &Tree) -> Expr {
        let mut nodes = Vec::with_capacity(2 * usize::from(tree.cards) - 1);
        self.write(tree, &mut nodes);
        Expr::from_nodes(nodes).expect("a tree is one whole expression")
    }

    fn write(&self, tree: &Tree, nodes: &mut Vec<Node>) {
        let Some(op) = tree.op else {
            return nodes.push(Node::Number(self.deck[usize::from(tree.first)].clone()));
        };
        self.write(&self.trees[tree.left as usize], nodes);
        self.write(&self.trees[tree.right as usize], nodes);
        nodes.push(Node::Op(op));
    }
}
