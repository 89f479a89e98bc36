//! Holding an expression to the numbers on the table and to the rules.

use frac_core::Frac;
use frac_core::search::{Exact, Number, Quick};
use make24_expr::{Expr, Faces, Node, Op};
use make24_solver::{IllegalStep, MAX_CARDS, Position, Puzzle, Rules, Sign};

use super::cards::{self, Unused};
use super::finding::Finding;
use super::{Verdict, signs};

/// No more numbers than this are worked out. They cannot be right, and their value could run to
/// thousands of digits.
pub(super) const MOST_NUMBERS: usize = 2 * MAX_CARDS;

/// The numbers that may be played, and how.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub puzzle: &'a Puzzle,
    pub rules: Rules,
    pub faces: Faces,
}

impl<'a> Table<'a> {
    pub fn of(puzzle: &'a Puzzle, faces: Faces) -> Self {
        Self { puzzle, rules: puzzle.rules(), faces }
    }

    /// Reads an expression, in which the cards decide what is a fraction.
    #[inline]
    pub fn parse(self, text: &str) -> Result<Expr, make24_expr::ParseError> {
        let cards = self.puzzle.cards();
        let expr = Expr::parse_with_cards(text, cards, self.faces)?;
        // With the cards 1, 2 and 1/2, only the order tells the fraction from the division.
        if self.rules.in_order && !cards.iter().all(Frac::is_integer) && !self.is_in_order(&expr) {
            return Ok(Some(Expr::parse_with_faces(text, self.faces)?)
                .filter(|it| self.is_in_order(it))
                .unwrap_or(expr));
        }
        Ok(expr)
    }

    fn is_in_order(self, expr: &Expr) -> bool {
        Unused::all(self.puzzle.cards()).without(self.fitted(expr.clone()).nodes(), true).is_some()
    }

    #[inline]
    fn fitted(self, expr: Expr) -> Expr {
        cards::fitted(expr, self.puzzle.cards(), self.rules)
    }

    /// Whether `expr` uses the cards as the rules ask, in any order.
    pub fn holds(self, expr: &Expr) -> bool {
        let left =
            Unused::all(self.puzzle.cards()).without(self.fitted(expr.clone()).nodes(), false);
        left.is_some_and(|left| self.rules.any_subset || left.is_empty())
    }

    /// The value of `expr`, if it uses the right cards and takes only legal steps.
    #[inline]
    pub fn play(self, expr: Expr) -> Result<Frac, Verdict> {
        if let Some(value) = self.quick_value(&expr) {
            return Ok(value.to_frac());
        }
        let (expr, value) = self.calculate(expr)?;
        // Only a position knows the order of the cards, and which of them can be joined.
        if self.rules.in_order || self.rules.ops.contains(Op::Join) {
            let route = Position::new(self.puzzle.clone()).route(&expr);
            route.map_err(|fault| {
                Verdict::new(Finding::Illegal(fault, None), Some(value.clone()))
            })?;
        }
        Ok(value)
    }

    /// The value of an answer that is small and legal, as nearly all are, and uses the cards as
    /// they are written. The search's number type is then exact too.
    #[inline]
    fn quick_value(self, expr: &Expr) -> Option<Quick> {
        let cards = self.puzzle.cards();
        if self.rules.is_wide() || !Quick::holds(cards) {
            return None;
        }
        // The last value stays out of the stack.
        let (mut unused, mut last) = (Unused::all(cards), Quick::from_frac(&Frac::ZERO));
        let (mut stack, mut depth) = ([last; 8], 0);
        for node in expr.nodes() {
            (last, depth) = match node {
                Node::Number(card) if !card.is_negative() && unused.take(card) => {
                    *stack.get_mut(depth)? = last;
                    (Quick::from_frac(card), depth + 1)
                }
                Node::Op(op) => {
                    (self.rules.basic_step(op.basic()?, &stack[depth - 1], &last).ok()?, depth - 1)
                }
                _ => return None,
            };
        }
        (self.rules.any_subset || unused.is_empty()).then_some(last)
    }

    /// Like [`play`](Self::play), but wherever the numbers lie. Also gives `expr` as it is played.
    pub fn calculate(self, expr: Expr) -> Result<(Expr, Frac), Verdict> {
        let mut expr = self.fitted(expr);
        let mut worst = cards::fault(&expr, self.puzzle.cards(), self.rules);
        let is_small = expr.numbers().nth(MOST_NUMBERS).is_none();
        if let Some(op) = self.forbidden(&expr) {
            let may_reorder = op == Op::Negate && self.rules.sign == Sign::Any && is_small;
            match may_reorder.then(|| signs::removed(&expr, self.rules)).flatten() {
                Some(reordered) => expr = reordered,
                None => worst = Some(Finding::Illegal(IllegalStep::Operator(op), None)),
            }
        }
        if let Some(fault) = worst {
            return Err(Verdict::new(fault, is_small.then(|| expr.eval().ok()).flatten()));
        }
        let value = expr.try_fold(Frac::clone, |op, operands| {
            self.rules.step(op, &operands).or_else(|fault| {
                let found = Finding::Illegal(
                    fault,
                    Some(Expr::apply(op, operands.clone().map(Expr::number))),
                );
                if worst.as_ref().is_none_or(|worst| found.reason() < worst.reason()) {
                    worst = Some(found);
                }
                op.eval(&operands)
            })
        });
        match worst {
            Some(fault) => Err(Verdict::new(fault, value.ok())),
            None => Ok((expr, value.expect("a step without a value is illegal"))),
        }
    }

    /// The first operator that the rules leave out. A minus sign comes last, as it may be removable.
    fn forbidden(self, expr: &Expr) -> Option<Op> {
        let forbidden = expr.nodes().iter().filter_map(|node| match node {
            Node::Op(op) if !self.rules.ops.contains(*op) => Some(*op),
            _ => None,
        });
        forbidden.min_by_key(|&op| op == Op::Negate)
    }
}
