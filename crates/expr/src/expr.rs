//! The expression tree.

use std::convert::Infallible;

use frac_core::Frac;
use smallvec::SmallVec;

use crate::Op;

/// An expression tree, stored as one vector in postfix order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expr {
    /// Always one whole expression. No method recurses, so depth costs no stack.
    pub(crate) nodes: Vec<Node>,
}

/// One item of an expression in postfix order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A leaf.
    Number(Frac),
    /// Combines the two expressions that end just before it.
    Op(Op),
}

/// An expression divides by zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("division by zero")]
pub struct DivisionByZero;

impl Expr {
    /// A single number.
    pub fn number(value: impl Into<Frac>) -> Self {
        Self { nodes: vec![Node::Number(value.into())] }
    }

    /// `left op right`.
    pub fn binary(op: Op, mut left: Self, right: Self) -> Self {
        left.nodes.extend(right.nodes);
        left.nodes.push(Node::Op(op));
        left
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
    pub fn eval(&self) -> Result<Frac, DivisionByZero> {
        self.try_fold(Frac::clone, |op, left, right| op.apply(&left, &right).ok_or(DivisionByZero))
    }

    /// Computes a result from the leaves up.
    pub fn fold<'a, T>(
        &'a self,
        leaf: impl FnMut(&'a Frac) -> T,
        mut join: impl FnMut(Op, T, T) -> T,
    ) -> T {
        let Ok(result) = self.try_fold(leaf, |op, a, b| Ok::<T, Infallible>(join(op, a, b)));
        result
    }

    /// Like [`fold`](Self::fold), but stops at the first error.
    #[inline]
    pub fn try_fold<'a, T, E>(
        &'a self,
        mut leaf: impl FnMut(&'a Frac) -> T,
        mut join: impl FnMut(Op, T, T) -> Result<T, E>,
    ) -> Result<T, E> {
        const WHOLE: &str = "an Expr always holds one whole expression";
        let mut stack = SmallVec::<[T; 8]>::new();
        for node in &self.nodes {
            let result = match node {
                Node::Number(number) => leaf(number),
                Node::Op(op) => {
                    let right = stack.pop().expect(WHOLE);
                    join(*op, stack.pop().expect(WHOLE), right)?
                }
            };
            stack.push(result);
        }
        Ok(stack.pop().expect(WHOLE))
    }
}
