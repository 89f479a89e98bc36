//! Expressions as text, with the fewest brackets that read back as the same tree.

use std::fmt;

use frac_core::Frac;
use smallvec::{SmallVec, smallvec};

use crate::{Expr, Op};

/// A way to write an expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// What stands around one number in infix text.
#[derive(Clone, Copy, Default)]
struct Surround {
    op_before: Option<Op>,
    opens: u32,
    closes: u32,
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
            Notation::Ascii => self.write_infix(text, |op, text| text.push(op.symbol())),
            Notation::Unicode => self.write_infix(text, |op, text| text.push(op.unicode_symbol())),
            Notation::Rpn => self.write_postfix(text),
            Notation::Latex => text.push_str(&self.latex()),
        }
    }

    fn write_infix(&self, text: &mut String, write_op: impl Fn(Op, &mut String)) {
        let mut around: SmallVec<[Surround; 8]> =
            smallvec![Surround::default(); self.nodes.len() / 2 + 1];
        let around = around.as_mut_slice();
        let mut count = 0;
        // A part is the places of its first and last number, and its last operator.
        let leaf = |_| {
            count += 1;
            (count - 1, count - 1, None)
        };
        self.fold(leaf, |op, (first, left_end, left_op), (right_start, last, right_op)| {
            let (left, right) = op.brackets(left_op, right_op);
            around[first].opens += u32::from(left);
            around[left_end].closes += u32::from(left);
            around[right_start].op_before = Some(op);
            around[right_start].opens += u32::from(right);
            around[last].closes += u32::from(right);
            (first, last, Some(op))
        });
        for (number, surround) in self.numbers().zip(around) {
            if let Some(op) = surround.op_before {
                text.push(' ');
                write_op(op, text);
                text.push(' ');
            }
            let own = u32::from(needs_brackets(number));
            (0..surround.opens + own).for_each(|_| text.push('('));
            number.write_to(text);
            (0..surround.closes + own).for_each(|_| text.push(')'));
        }
    }

    fn latex(&self) -> String {
        let wrap = |text: String, needed: bool| match (needed, text.contains(r"\frac")) {
            (false, _) => text,
            (true, false) => format!("({text})"),
            (true, true) => format!(r"\left({text}\right)"),
        };
        let leaf = |number: &Frac| (wrap(number.to_string(), needs_brackets(number)), None);
        let (text, _) = self.fold(leaf, |op, (left, left_op), (right, right_op)| {
            let symbol = match op {
                Op::Add => "+",
                Op::Sub => "-",
                Op::Mul => r"\times",
                // A fraction groups its own operands and never needs brackets itself.
                Op::Div => return (format!(r"\frac{{{left}}}{{{right}}}"), None),
            };
            let (wrap_left, wrap_right) = op.brackets(left_op, right_op);
            (format!("{} {symbol} {}", wrap(left, wrap_left), wrap(right, wrap_right)), Some(op))
        });
        text
    }
}

/// A negative or fractional number is bracketed, so that it is not read as an operation.
fn needs_brackets(number: &Frac) -> bool {
    number.is_negative() || !number.is_integer()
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
