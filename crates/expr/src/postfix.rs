//! Expressions from and to postfix (reverse Polish) order.

use crate::{Expr, Node, Op};

/// Why a sequence is not an expression in postfix order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PostfixError {
    /// A word is neither a number nor an operator.
    #[error("cannot read {0:?} as a number or an operator")]
    Unreadable(String),
    /// The operator at this place, counted from 1, has too few operands.
    #[error("the operator at place {0} lacks an operand")]
    MissingOperand(usize),
    /// The sequence leaves this many values, not one.
    #[error("the sequence leaves {0} values instead of one")]
    Leftover(usize),
}

impl Expr {
    /// Builds an expression from nodes in postfix order.
    pub fn from_nodes(nodes: Vec<Node>) -> Result<Self, PostfixError> {
        let mut depth = 0;
        for (index, node) in nodes.iter().enumerate() {
            match node {
                Node::Number(_) => depth += 1,
                Node::Op(op) if depth < op.arity() => {
                    return Err(PostfixError::MissingOperand(index + 1));
                }
                Node::Op(op) => depth -= op.arity() - 1,
            }
        }
        if depth == 1 { Ok(Self { nodes }) } else { Err(PostfixError::Leftover(depth)) }
    }

    /// Reads words in postfix order, such as `8 3 8 3 / - /`.
    pub fn from_postfix(text: &str) -> Result<Self, PostfixError> {
        let read = |word: &str| match Op::from_symbol(word) {
            Some(op) => Ok(Node::Op(op)),
            None => word.parse().map(Node::Number).or(Err(PostfixError::Unreadable(word.into()))),
        };
        Self::from_nodes(text.split_whitespace().map(read).collect::<Result<_, _>>()?)
    }

    pub(crate) fn write_postfix(&self, text: &mut String) {
        for node in &self.nodes {
            match node {
                Node::Number(number) => number.write_to(text),
                Node::Op(op) => text.push_str(op.symbol()),
            }
            text.push(' ');
        }
        text.pop();
    }
}
