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
        match (self.op, &self.operands) {
            (Op::Join, Operands::Two([a, b])) => format!("{a} {} {b} = {}", self.op, self.result),
            _ => format!("{} = {}", self.expr().render(notation), self.result),
        }
    }

    /// The step as one line, with the numbers that are left.
    pub fn render(&self, notation: Notation) -> String {
        let mut line = self.equation(notation) + " (left:";
        for number in &self.remaining {
            line.push(' ');
            number.write_to(&mut line);
        }
        line + ")"
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.render(Notation::Ascii))
    }
}
