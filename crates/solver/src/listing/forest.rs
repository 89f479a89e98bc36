//! Solutions under construction, and which of two is the simpler.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use frac_core::Frac;
use make24_expr::{Basic, Expr, Node};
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

/// An expression, with all that its simplicity depends on.
#[derive(Clone, Copy)]
pub(crate) struct Tree {
    /// From the top byte down: cards, `FRACTIONAL` and `NEGATIVE`, kinds of operator, brackets.
    rank: u32,
    /// The largest step, or 0 for a card.
    largest: Size,
    /// The first tie-break: the sum of the steps' [`Outcome::weight`].
    weight: u32,
    left: u32,
    right: u32,
    /// A bit for each kind of operator used, with `NEGATIVE` and `FRACTIONAL`.
    traits: u8,
    /// The place in the deck of the leftmost card.
    first: u8,
    /// The last step's place in [`Basic::ALL`], or `CARD`.
    op: u8,
    /// Two bits for each operator: whether this tree is bracketed on its left, and on its right.
    brackets_under: u8,
}

/// The result of a step, as it bears on simplicity.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    size: Size,
    /// The size, but capped so that a sum of weights cannot overflow. A fraction has the cap.
    weight: u32,
    traits: u8,
}

/// The size of a step: a whole number below `STORED`, or else `STORED` plus a place in `sizes`.
type Size = u32;
const STORED: Size = 1 << 31;
const MOST_WEIGHT: u32 = 1 << 26;

const CARD: u8 = 4;
const NEGATIVE: u8 = 1 << 4;
const FRACTIONAL: u8 = 1 << 5;
/// The bytes of a rank that add up over operands: cards and brackets.
const ADDITIVE: u32 = 0xff00_00ff;

/// The two middle bytes of a rank, for each value of [`Tree::traits`].
const RANK_OF_TRAITS: [u32; 64] = {
    let (mut table, mut traits) = ([0; 64], 0_u32);
    while traits < 64 {
        table[traits as usize] = (traits >> 4) << 16 | (traits & 15).count_ones() << 8;
        traits += 1;
    }
    table
};

/// [`Tree::brackets_under`] for each last operator.
const BRACKETS_UNDER: [u8; 4] = {
    let (mut table, mut index) = ([0; 4], 0);
    while index < 16 {
        let inner = Some(Basic::ALL[index / 4].op());
        let (left, right) = Basic::ALL[index % 4].op().brackets(inner, inner);
        table[index / 4] |= (left as u8 | (right as u8) << 1) << (2 * (index % 4));
        index += 1;
    }
    table
};

impl Tree {
    pub fn has_fraction(&self) -> bool {
        self.traits & FRACTIONAL != 0
    }

    pub fn brackets(&self) -> u8 {
        self.rank as u8
    }

    fn cards(&self) -> u32 {
        self.rank >> 24
    }
}

impl Forest {
    /// Drops every tree, and starts again with the cards of the deck.
    pub fn replant(&mut self) {
        self.sizes.clear();
        self.trees.clear();
        self.trees.reserve(32);
        self.trees.extend(self.deck.iter().zip(0..).map(|(card, first)| Tree {
            rank: 1 << 24 | u32::from(card.is_negative() || !card.is_integer()),
            largest: 0,
            weight: 0,
            left: 0,
            right: 0,
            traits: 0,
            first,
            op: CARD,
            brackets_under: 0,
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
        Outcome { size, weight: size.min(MOST_WEIGHT), traits }
    }

    #[inline]
    pub fn plant(&mut self, tree: Tree) -> u32 {
        self.trees.push(tree);
        self.trees.len() as u32 - 1
    }

    /// `left op right`. With `may_swap`, the operands of `+` and `*` take their simpler order.
    #[inline(always)]
    pub fn join(&self, op: Basic, left: u32, right: u32, outcome: Outcome, may_swap: bool) -> Tree {
        let (a, b) = (&self.trees[left as usize], &self.trees[right as usize]);
        let largest = if a.largest | b.largest | outcome.size < STORED {
            a.largest.max(b.largest).max(outcome.size)
        } else {
            self.larger(self.larger(a.largest, b.largest), outcome.size)
        };
        // An order of the operands is worth its new brackets, and then its leftmost card.
        let order = |left: &Tree, right: &Tree| {
            let around =
                |side: &Tree, bit| u32::from(side.brackets_under >> (2 * op as u8 + bit) & 1);
            (around(left, 0) + around(right, 1)) << 8 | u32::from(left.first)
        };
        let (kept, swapped) = (order(a, b), order(b, a));
        let may_swap = may_swap & op.is_commutative();
        let mut swap = may_swap & (swapped < kept);
        if swapped == kept && may_swap {
            swap = self.compare_shapes(b, a).is_lt();
        }
        let order = select_unpredictable(swap, swapped, kept);
        let traits = a.traits | b.traits | outcome.traits | 1 << op as u8;
        let sums = ((a.rank + b.rank) & ADDITIVE) + (order >> 8);
        Tree {
            rank: sums | RANK_OF_TRAITS[usize::from(traits & 63)],
            largest,
            weight: a.weight + b.weight + outcome.weight,
            left: select_unpredictable(swap, right, left),
            right: select_unpredictable(swap, left, right),
            traits,
            first: order as u8,
            op: op as u8,
            brackets_under: BRACKETS_UNDER[op as usize],
        }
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

    /// Whether `a` is at least as simple as `b` whatever surrounds them. They have the same cards.
    #[inline(always)]
    pub fn dominates(&self, a: &Tree, b: &Tree) -> bool {
        (a.traits & !b.traits == 0) & (a.brackets_under == b.brackets_under)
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
        let value = |size: Size| match size.checked_sub(STORED) {
            Some(place) => self.sizes[place as usize].clone(),
            None => size.into(),
        };
        value(a).cmp(&value(b))
    }

    fn larger(&self, a: Size, b: Size) -> Size {
        if self.compare_sizes(a, b).is_gt() { a } else { b }
    }

    /// Putting a subtree that is earlier in this order into a tree makes the tree earlier, which
    /// [`Self::dominates`] relies on.
    #[inline(always)]
    fn break_tie(&self, a: &Tree, b: &Tree) -> Ordering {
        a.weight.cmp(&b.weight).then_with(|| self.compare_shapes(a, b))
    }

    /// A fixed order that favours small cards and long operands on the left.
    fn compare_shapes(&self, a: &Tree, b: &Tree) -> Ordering {
        let below = |a: u32, b: u32| match a == b {
            true => Ordering::Equal,
            false => self.compare_shapes(&self.trees[a as usize], &self.trees[b as usize]),
        };
        ((a.first, b.cards(), a.op).cmp(&(b.first, a.cards(), b.op)))
            .then_with(|| below(a.left, b.left))
            .then_with(|| below(a.right, b.right))
    }

    pub fn expr(&self, tree: &Tree) -> Expr {
        let mut nodes = Vec::with_capacity(2 * tree.cards() as usize - 1);
        self.write(tree, &mut nodes);
        Expr::from_nodes(nodes).expect("a tree is one whole expression")
    }

    #[inline(always)]
    fn write(&self, tree: &Tree, nodes: &mut Vec<Node>) {
        match Basic::ALL.get(usize::from(tree.op)) {
            Some(&op) => self.write_step(op, tree, nodes),
            None => nodes.push(Node::Number(self.deck[usize::from(tree.first)].clone())),
        }
    }

    fn write_step(&self, op: Basic, tree: &Tree, nodes: &mut Vec<Node>) {
        self.write(&self.trees[tree.left as usize], nodes);
        self.write(&self.trees[tree.right as usize], nodes);
        nodes.push(Node::Op(op.op()));
    }
}
