//! The parts of solutions, and their classes.

use frac_core::Frac;
use make24_expr::{Expr, Form, Op, Operands};

use super::tree::CARD;
use super::{Class, Listing, Tree};

/// A piece of a solution: its class, and its tree's place in the forest.
pub(crate) type Part = (Class, u32);

impl Listing {
    /// The tree of the card at `place` in the hand.
    #[inline]
    pub fn leaf(&self, place: usize) -> u32 {
        self.leaves[place].into()
    }

    /// The card at `place` in the hand, with its class if there is a level.
    #[inline]
    pub fn card(&mut self, place: usize) -> Part {
        let leaf = self.leaf(place);
        (self.level.is_some().then(|| self.class_of(leaf)), leaf)
    }

    /// The class of a planted tree. It is worked out when first asked for.
    #[inline(always)]
    pub fn class_of(&mut self, tree: u32) -> Form {
        let known = self.forest.classes.get(tree as usize).copied().flatten();
        known.unwrap_or_else(|| self.classify(tree))
    }

    fn classify(&mut self, place: u32) -> Form {
        let Tree { op, left, right, first, .. } = self.forest.trees[place as usize];
        let form = if op == CARD {
            self.forms.number(&self.forest.deck[usize::from(first)])
        } else {
            let (op, left, right) =
                (Op::ALL[usize::from(op)], self.class_of(left), self.class_of(right));
            let operands =
                if op.arity() == 1 { Operands::One([left]) } else { Operands::Two([left, right]) };
            let value = op.eval(&operands.map(|it| self.forms.value(it))).expect("a legal step");
            self.forms.apply(op, operands, &value)
        };
        self.forest.set_class(place, Some(form));
        form
    }

    /// Plants a tree whose class may be known already.
    #[inline]
    pub fn plant_classed(&mut self, class: Class, tree: Tree) {
        let place = self.forest.plant(tree);
        self.forest.set_class(place, class);
    }

    /// The class and the tree of any step that makes `value`. Planting the tree gives a [`Part`].
    pub fn step(&mut self, op: Op, operands: Operands<Part>, value: &Frac) -> (Class, Tree) {
        let (left, right) = (operands[0], operands[operands.len() - 1]);
        let outcome = self.forest.outcome(value);
        let tree = match op.basic() {
            Some(op) => self.forest.join(op, left.1, right.1, outcome),
            None => self.forest.grow(op, left.1, right.1, outcome),
        };
        let form = left.0.zip(right.0).map(|(first, _)| {
            self.forms.apply(op, operands.map(|(class, _)| class.unwrap_or(first)), value)
        });
        (form, tree)
    }

    /// Takes a legal solution from the cards of the hand.
    pub fn offer_expr(&mut self, expr: &Expr) {
        let (mark, deck) = (self.forest.mark(), std::mem::take(&mut self.forest.deck));
        let card = |card: &Frac| {
            (deck.binary_search(card).expect("a card of the hand") as u32, card.clone())
        };
        let (root, _) = expr.fold(card, |op, operands| {
            let parts = operands.clone().map(|(tree, _)| (None, tree));
            let value = op.eval(&operands.map(|(_, value)| value)).expect("a legal step");
            let (_, tree) = self.step(op, parts, &value);
            (self.forest.plant(tree), value)
        });
        self.forest.deck = deck;
        if !self.offer_planted(root) {
            self.forest.rewind(mark);
        }
    }
}
