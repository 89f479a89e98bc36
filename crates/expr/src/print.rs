//! Expressions as text, with the fewest brackets that read back as the same tree.

use std::fmt;

use frac_core::Frac;
use smallvec::{SmallVec, smallvec};

use crate::op::Spelling;
use crate::{Basic, Expr, Node, Op};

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

/// The most bytes of a text that is written on the stack.
const SHORT: usize = 128;

/// The ASCII [`Spelling`] of each of `+ - * /`: its text, its binding, and what its operands need.
const BASIC_SPELLINGS: [([u8; 3], u8, [u8; 2]); 4] = {
    let (mut table, mut index) = ([([0; 3], 0, [0; 2]); 4], 0);
    while index < 4 {
        let Spelling { parts, binding, needs } = Basic::ALL[index].op().spelling(Notation::Ascii);
        table[index] = (*parts[1].as_bytes().first_chunk().unwrap(), binding, needs);
        index += 1;
    }
    table
};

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
        match notation {
            Notation::Rpn => self.write_postfix(text),
            Notation::Ascii => self.with_ascii(|written| text.push_str(written)),
            _ => self.write_infix(notation, text),
        }
    }

    /// Passes on the expression in ASCII. The usual solution is written on the stack.
    #[inline(always)]
    fn with_ascii<T>(&self, take: impl FnOnce(&str) -> T) -> T {
        if let Some(text) = self.write_short(&mut [0; SHORT]) {
            return take(text);
        }
        let mut text = String::with_capacity(4 * self.nodes.len());
        self.write_infix(Notation::Ascii, &mut text);
        take(&text)
    }

    /// The expression in ASCII, if it is short and has only `+ - * /` and natural numbers.
    ///
    /// Read backward, the nodes give the numbers from right to left, and each operator before its
    /// operands. So the text is written from its end in one pass.
    #[inline(always)]
    fn write_short<'a>(&self, buffer: &'a mut [u8; SHORT]) -> Option<&'a str> {
        // The operators whose left operand is still to come, with the brackets that open before it.
        let (mut waiting, mut depth) = ([(0_u8, 0_u8); 16], 0_usize);
        let (mut start, mut needs, mut opens) = (SHORT, 0, 0);
        for node in self.nodes.iter().rev() {
            match node {
                Node::Op(op) => {
                    let op = op.basic()? as u8;
                    let (_, binding, [_, right]) = BASIC_SPELLINGS[usize::from(op)];
                    let is_bracketed = binding < needs;
                    buffer[start.checked_sub(1)?] = b')';
                    start -= usize::from(is_bracketed);
                    *waiting.get_mut(depth)? = (op, opens + u8::from(is_bracketed));
                    (depth, needs, opens) = (depth + 1, right, 0);
                }
                Node::Number(number) => {
                    let mut rest = u32::try_from(number.to_i64()?).ok()?;
                    while rest >= 100 {
                        start = start.checked_sub(1)?;
                        (buffer[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
                    }
                    let digits = [b'0' + (rest / 10) as u8, b'0' + (rest % 10) as u8];
                    buffer[start.checked_sub(2)?..start].copy_from_slice(&digits);
                    start -= 1 + usize::from(rest >= 10);
                    buffer[start.checked_sub(8)?..start].fill(b'(');
                    start -= usize::from(Some(opens).filter(|&opens| opens <= 8)?);
                    if let Some(&(op, outer)) = waiting.get(depth.wrapping_sub(1)) {
                        let (between, _, [left, _]) = BASIC_SPELLINGS[usize::from(op & 3)];
                        buffer[start.checked_sub(3)?..start].copy_from_slice(&between);
                        (start, depth, needs, opens) = (start - 3, depth - 1, left, outer);
                    }
                }
            }
        }
        str::from_utf8(&buffer[start..]).ok()
    }

    fn write_infix(&self, notation: Notation, text: &mut String) {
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
        self.with_ascii(|text| formatter.pad(text))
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
        self.with_ascii(|text| serializer.serialize_str(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_texts_are_written_as_long_ones_are() {
        let mut noise = 1_u64;
        let mut pick = |count: u64| {
            noise = noise.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            (noise >> 24) % count
        };
        let mut short = 0;
        for round in 0..3_000 {
            let most = [10, 1_000, 1 << 33][round % 3];
            let mut parts: Vec<_> = (0..=round % 23).map(|_| Expr::number(pick(most))).collect();
            while parts.len() > 1 {
                // Always taking the first or the last two nests brackets as deep as they go.
                let last = parts.len() - 2;
                let at = [0, last, pick(last as u64 + 1) as usize][round / 3 % 3];
                let (left, right) = (parts.remove(at), parts.remove(at));
                parts.insert(at, Expr::binary(Basic::ALL[pick(4) as usize], left, right));
            }
            let mut long = String::new();
            parts[0].write_infix(Notation::Ascii, &mut long);
            assert_eq!(parts[0].to_string(), long);
            short += usize::from(parts[0].write_short(&mut [0; SHORT]).is_some());
        }
        assert!((1_000..2_500).contains(&short), "{short} texts were short");
    }
}
