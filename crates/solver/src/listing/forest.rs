//! Solutions under construction, and which of two is the simpler.

use std::cmp::Ordering;

use frac_core::Frac;
use make24_expr::{Expr, Node, Op};

use crate::hand::Hand;

/// Trees that share their subtrees. The first ones are the cards of the hand.
#[derive(Default)]
pub(crate) struct Forest {
    pub trees: Vec<Tree>,
    /// The sizes of steps. The first is 0, for a card, which has no step.
    pub sizes: Vec<Frac>,
}

/// An expression, with all that its simplicity depends on.
#[derive(Clone, Copy)]
pub(crate) struct Tree {
    /// The last step's operator, or `None` for a card.
    op: Option<Op>,
    left: u32,
    right: u32,
    /// The place in `sizes` of the largest step.
    largest: u32,
    cards: u8,
    /// The place in the hand of the leftmost card.
    first: u8,
    /// A bit for each kind of operator used, with `NEGATIVE` and `FRACTIONAL`.
    traits: u8,
    brackets: u8,
}

/// The result of a step, as it bears on simplicity.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    size: u32,
    traits: u8,
}

const NEGATIVE: u8 = 1 << 4;
const FRACTIONAL: u8 = 1 << 5;

impl Tree {
    pub fn has_fraction(&self) -> bool {
        self.traits & FRACTIONAL != 0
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
    pub fn begin(&mut self, hand: &Hand) {
        self.sizes.clear();
        self.sizes.reserve(16);
        self.sizes.push(Frac::ZERO);
        self.trees.clear();
        self.trees.reserve(32);
        self.trees.extend(hand.cards.iter().enumerate().map(|(place, card)| Tree {
            op: None,
            left: 0,
            right: 0,
            largest: 0,
            cards: 1,
            first: hand.first_equal(place) as u8,
            traits: 0,
            brackets: u8::from(card.is_negative() || !card.is_integer()),
        }));
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.trees) + size_of_val(&*self.sizes)
    }

    #[inline]
    pub fn outcome(&mut self, value: &Frac) -> Outcome {
        self.sizes.push(value.abs());
        let traits = u8::from(value.is_negative()) * NEGATIVE;
        let traits = traits | (u8::from(!value.is_integer()) * FRACTIONAL);
        Outcome { size: self.sizes.len() as u32 - 1, traits }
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
        let brackets = |left: &Tree, right: &Tree| {
            let (around_left, around_right) = op.brackets(left.op, right.op);
            a.brackets + b.brackets + u8::from(around_left) + u8::from(around_right)
        };
        let tree = Tree {
            op: Some(op),
            left,
            right,
            largest: larger(larger(a.largest, b.largest), outcome.size),
            cards: a.cards + b.cards,
            first: a.first,
            traits: a.traits | b.traits | outcome.traits | 1 << op as u8,
            brackets: brackets(a, b),
        };
        if may_swap && op.is_commutative() {
            let mirror =
                Tree { left: right, right: left, first: b.first, brackets: brackets(b, a), ..tree };
            let order = mirror.brackets.cmp(&tree.brackets);
            if order.then_with(|| self.break_tie(&mirror, &tree)).is_lt() {
                return mirror;
            }
        }
        tree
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
    fn compare_sizes(&self, a: u32, b: u32) -> Ordering {
        self.sizes[a as usize].cmp(&self.sizes[b as usize])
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

    pub fn expr(&self, tree: &Tree, hand: &Hand) -> Expr {
        let mut nodes = Vec::with_capacity(2 * usize::from(tree.cards) - 1);
        self.write(tree, &hand.cards, &mut nodes);
        Expr::from_nodes(nodes).expect("a tree is one whole expression")
    }

    fn write(&self, tree: &Tree, cards: &[Frac], nodes: &mut Vec<Node>) {
        let Some(op) = tree.op else {
            return nodes.push(Node::Number(cards[usize::from(tree.first)].clone()));
        };
        self.write(&self.trees[tree.left as usize], cards, nodes);
        self.write(&self.trees[tree.right as usize], cards, nodes);
        nodes.push(Node::Op(op));
    }
}
