//! An expression as the steps that a player takes.

use std::fmt;

use frac_core::Frac;

use crate::{DivisionByZero, Expr, Notation, Op};

/// One calculation. It is shown as `8 / 3 = 8/3 (left: 3 8 8/3)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The left operand.
    pub left: Frac,
    /// The operator.
    pub op: Op,
    /// The right operand.
    pub right: Frac,
    /// What the step makes.
    pub result: Frac,
    /// The numbers on the table afterwards, with the result last.
    pub remaining: Vec<Frac>,
}

impl Step {
    /// The calculation without its result.
    pub fn expr(&self) -> Expr {
        Expr::binary(self.op, Expr::number(&self.left), Expr::number(&self.right))
    }

    /// The step as one line, with its calculation in `notation`.
    pub fn render(&self, notation: Notation) -> String {
        let mut line = format!("{} = {} (left:", self.expr().render(notation), self.result);
        for number in &self.remaining {
            line.push(' ');
            number.write_to(&mut line);
        }
        line + ")"
    }
}

impl Expr {
    /// The steps in the order of evaluation, starting with `cards` on the table.
    pub fn steps(&self, cards: &[Frac]) -> Result<Vec<Step>, DivisionByZero> {
        let mut table = cards.to_vec();
        let mut steps = Vec::new();
        self.try_fold(Frac::clone, |op, left, right| {
            let result = op.apply(&left, &right).ok_or(DivisionByZero)?;
            for used in [&left, &right] {
                if let Some(place) = table.iter().position(|number| number == used) {
                    table.remove(place);
                }
            }
            table.push(result.clone());
            steps.push(Step { left, op, right, result: result.clone(), remaining: table.clone() });
            Ok(result)
        })?;
        Ok(steps)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.render(Notation::Ascii))
    }
}
