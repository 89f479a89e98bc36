//! A move as a player writes it down.

use std::fmt;

use frac_core::Frac;
use make24_expr::{Expr, Notation, Op, Operands};

/// One calculation. It is shown as `8 / 3 = 8/3 (left: 3 8 8/3)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The operator.
    pub op: Op,
    /// The numbers that it takes.
    pub operands: Operands<Frac>,
    /// What the step makes.
    pub result: Frac,
    /// The numbers on the table afterwards.
    pub remaining: Vec<Frac>,
}

impl Step {
    /// The calculation without its result.
    pub fn expr(&self) -> Expr {
        Expr::apply(self.op, self.operands.clone().map(Expr::number))
    }

    /// The calculation with its result, such as `8 / 3 = 8/3`.
    pub fn equation(&self, notation: Notation) -> String {
        let mut line = self.calculation(notation) + " = ";
        write_number(&self.result, notation, &mut line);
        line
    }

    /// Digits side by side, a number with a minus sign or a stacked fraction would each read as the
    /// result itself, so those steps are spelled out.
    fn calculation(&self, notation: Notation) -> String {
        let operand = |number: &Frac| match notation {
            Notation::Latex if !number.is_integer() => stacked(number),
            _ => Expr::number(number),
        };
        match (self.op, &self.operands, notation) {
            (.., Notation::Rpn) => self.expr().render(notation),
            (Op::Join, Operands::Two([a, b]), Notation::Latex) => {
                format!(r"{a} \text{{ join }} {b}")
            }
            (Op::Join, Operands::Two([a, b]), _) => format!("{a} join {b}"),
            (Op::Negate, Operands::One([only]), _) if only.is_integer() && !only.is_negative() => {
                let sign =
                    if notation == Notation::Unicode { self.op.unicode_symbol() } else { "-" };
                format!("{sign}({only})")
            }
            (Op::Div, Operands::Two([a, b]), Notation::Latex) => {
                let [a, b] = [a, b].map(|number| match operand(number).render(notation) {
                    text if text.starts_with('-') => format!(r"\left({text}\right)"),
                    text => text,
                });
                format!(r"{a} \div {b}")
            }
            _ => {
                Expr::apply(self.op, self.operands.clone().map(|it| operand(&it))).render(notation)
            }
        }
    }

    /// The step as one line, with the numbers that are left.
    pub fn render(&self, notation: Notation) -> String {
        // Mathematical type ignores spaces, and sets a word in italics.
        let (start, separator) = match notation {
            Notation::Latex => (r" \quad (\text{left: } ", r",\ "),
            _ => (" (left: ", " "),
        };
        let mut line = self.equation(notation);
        for (place, number) in self.remaining.iter().enumerate() {
            line.push_str(if place == 0 { start } else { separator });
            write_number(number, notation, &mut line);
        }
        line + ")"
    }
}

/// A fraction as a division, which LaTeX stacks.
fn stacked(fraction: &Frac) -> Expr {
    let (above, below) = fraction.abs().to_big().into_owned().into_raw();
    let size = Expr::binary(Op::Div, Expr::number(above), Expr::number(below));
    if fraction.is_negative() { Expr::apply(Op::Negate, Operands::One([size])) } else { size }
}

/// Appends a number that stands alone, and so needs no brackets.
fn write_number(number: &Frac, notation: Notation, line: &mut String) {
    match notation {
        Notation::Latex if !number.is_integer() => stacked(number).write_to(notation, line),
        _ => number.write_to(line),
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.render(Notation::Ascii))
    }
}
