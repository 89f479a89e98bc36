//! Expressions as text, with the fewest brackets that read back as the same tree.

use std::fmt;

use frac_core::Frac;
use smallvec::{SmallVec, smallvec};

use crate::op::Spelling;
use crate::{Expr, Node, Op};

/// A way to write an expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `8 / (3 - 8 / 3)`
    #[default]
    Ascii,
    /// `8 ÷ (3 − 8 ÷ 3)`
    Unicode,
    /// `8 3 8 3 / - /`
    Rpn,
    /// `\frac{8}{3 - \frac{8}{3}}`
    Latex,
}

crate::named_enum!(Notation { Ascii => "ascii", Unicode => "unicode", Rpn => "rpn", Latex => "latex" });

/// What is still to be written.
enum Piece {
    Text(&'static str),
    /// The part that ends at this node, and the least binding with which it needs no brackets.
    Part(usize, u8),
}

impl Expr {
    /// The expression as text.
    pub fn render(&self, notation: Notation) -> String {
        let mut text = String::with_capacity(4 * self.nodes.len());
        self.write_to(notation, &mut text);
        text
    }

    /// Appends the expression to `text`.
    pub fn write_to(&self, notation: Notation, text: &mut String) {
        if notation == Notation::Rpn {
            return self.write_postfix(text);
        }
        // For each node, where its part begins and whether that holds a division.
        let mut parts = SmallVec::<[(usize, bool); 16]>::new();
        for (place, node) in self.nodes.iter().enumerate() {
            let mut part = (place, *node == Node::Op(Op::Div));
            if let Node::Op(op) = node {
                for _ in 0..op.arity() {
                    let (start, divides) = parts[part.0 - 1];
                    part = (start, part.1 || divides);
                }
            }
            parts.push(part);
        }
        let mut pieces: SmallVec<[Piece; 16]> = smallvec![Piece::Part(self.nodes.len() - 1, 0)];
        while let Some(piece) = pieces.pop() {
            let (end, needs) = match piece {
                Piece::Text(piece) => {
                    text.push_str(piece);
                    continue;
                }
                Piece::Part(end, needs) => (end, needs),
            };
            let op = match &self.nodes[end] {
                Node::Number(number) => {
                    write_number(number, text);
                    continue;
                }
                Node::Op(op) => *op,
            };
            let Spelling { parts: [before, between, after], binding, needs: [first, second] } =
                op.spelling(notation);
            if binding < needs {
                let is_tall = notation == Notation::Latex && parts[end].1;
                text.push_str(if is_tall { r"\left(" } else { "(" });
                pieces.push(Piece::Text(if is_tall { r"\right)" } else { ")" }));
            }
            text.push_str(before);
            if !after.is_empty() {
                pieces.push(Piece::Text(after));
            }
            let mut first_end = end - 1;
            if op.arity() == 2 {
                pieces.extend([Piece::Part(end - 1, second), Piece::Text(between)]);
                first_end = parts[end - 1].0 - 1;
            }
            pieces.push(Piece::Part(first_end, first));
        }
    }
}

/// A negative or fractional number is bracketed, so that it is not read as an operation.
fn write_number(number: &Frac, text: &mut String) {
    if number.is_integer() && !number.is_negative() {
        return number.write_to(text);
    }
    text.push('(');
    number.write_to(text);
    text.push(')');
}

impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.render(Notation::Ascii))
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Expr {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.render(Notation::Ascii))
    }
}
