//! Expressions from and to postfix (reverse Polish) order.

use crate::card::shortened;
use crate::{Expr, Faces, Node, Op, read_card};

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
        read(text, Faces::Ranked)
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

pub(crate) fn read(text: &str, faces: Faces) -> Result<Expr, PostfixError> {
    let node = |word: &str| {
        let node =
            operator(word).map(Node::Op).or_else(|| read_card(word, faces).map(Node::Number).ok());
        node.ok_or_else(|| PostfixError::Unreadable(shortened(word)))
    };
    Expr::from_nodes(text.split_whitespace().map(node).collect::<Result<_, _>>()?)
}

pub(crate) fn operator(word: &str) -> Option<Op> {
    match word {
        "x" | r"\times" | r"\cdot" => Some(Op::Mul),
        r"\div" => Some(Op::Div),
        "**" => Some(Op::Pow),
        _ => word.parse().ok().and_then(Op::from_glyph).or_else(|| Op::from_symbol(word)),
    }
}
