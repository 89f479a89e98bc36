//! The expression tree.

use std::convert::Infallible;
use std::ops::Deref;

use frac_core::Frac;
use smallvec::SmallVec;

use crate::{Op, Undefined};

/// An expression tree, stored as one vector in postfix order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expr {
    /// Always one whole expression. No method recurses, so depth costs no stack.
    pub(crate) nodes: Vec<Node>,
}

/// One item of an expression in postfix order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Node {
    /// A leaf.
    Number(Frac),
    /// Takes as many of the expressions that end just before it as it has operands.
    Op(Op),
}

/// What an operator takes. It reads as a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operands<T> {
    /// Of an operator such as `!`.
    One([T; 1]),
    /// Of an operator such as `-`: the left, then the right.
    Two([T; 2]),
}

impl<T> Operands<T> {
    /// Converts each operand, from left to right.
    #[inline]
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Operands<U> {
        match self {
            Self::One([only]) => Operands::One([convert(only)]),
            Self::Two([left, right]) => Operands::Two([convert(left), convert(right)]),
        }
    }
}

impl<T> Deref for Operands<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::One(operands) => operands,
            Self::Two(operands) => operands,
        }
    }
}

impl Expr {
    /// A single number.
    pub fn number(value: impl Into<Frac>) -> Self {
        Self { nodes: vec![Node::Number(value.into())] }
    }

    /// `left op right`.
    ///
    /// # Panics
    /// If `op` takes one operand.
    pub fn binary(op: impl Into<Op>, left: Self, right: Self) -> Self {
        Self::apply(op.into(), Operands::Two([left, right]))
    }

    /// `op` on its operands.
    ///
    /// # Panics
    /// If their number is not the [`arity`](Op::arity) of `op`.
    pub fn apply(op: Op, operands: Operands<Self>) -> Self {
        assert_eq!(operands.len(), op.arity(), "the number of operands of {op}");
        let mut expr = match operands {
            Operands::One([only]) => only,
            Operands::Two([mut left, right]) => {
                left.nodes.extend(right.nodes);
                left
            }
        };
        expr.nodes.push(Node::Op(op));
        expr
    }

    /// The nodes in postfix order.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The numbers, from left to right.
    pub fn numbers(&self) -> impl Iterator<Item = &Frac> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Number(number) => Some(number),
            Node::Op(_) => None,
        })
    }

    /// The exact value.
    pub fn eval(&self) -> Result<Frac, Undefined> {
        self.try_fold(Frac::clone, |op, operands| op.eval(&operands))
    }

    /// Computes a result from the leaves up.
    pub fn fold<'a, T>(
        &'a self,
        leaf: impl FnMut(&'a Frac) -> T,
        mut join: impl FnMut(Op, Operands<T>) -> T,
    ) -> T {
        let Ok(result) = self.try_fold(leaf, |op, it| Ok::<T, Infallible>(join(op, it)));
        result
    }

    /// Like [`fold`](Self::fold), but stops at the first error.
    #[inline]
    pub fn try_fold<'a, T, E>(
        &'a self,
        mut leaf: impl FnMut(&'a Frac) -> T,
        mut join: impl FnMut(Op, Operands<T>) -> Result<T, E>,
    ) -> Result<T, E> {
        const WHOLE: &str = "an Expr always holds one whole expression";
        let mut stack = SmallVec::<[T; 8]>::new();
        for node in &self.nodes {
            let result = match node {
                Node::Number(number) => leaf(number),
                Node::Op(op) => {
                    let last = stack.pop().expect(WHOLE);
                    let operands = match op.arity() {
                        1 => Operands::One([last]),
                        _ => Operands::Two([stack.pop().expect(WHOLE), last]),
                    };
                    join(*op, operands)?
                }
            };
            stack.push(result);
        }
        Ok(stack.pop().expect(WHOLE))
    }
}
