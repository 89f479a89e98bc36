//! The idea of a solution, which is what a level 1 hint tells.

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};

use crate::Language::{self, Chinese, English};
use crate::rating::{Finish, Story, step_name};

/// The plan of a solution, without its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Idea {
    /// The target is on the table, and the other numbers only have to be got rid of.
    Keep(Frac),
    /// One step with this operator wins.
    OneStep(Op),
    /// Every solution passes through a fraction, and this one ends with the operator.
    Fraction(Op),
    /// Make the operands, and end with the operator.
    EndWith(Op, Operands<Frac>),
    /// Add the numbers up.
    Sum {
        /// Whether some are taken away.
        subtracts: bool,
        /// Whether others only have to be got rid of.
        is_padded: bool,
    },
    /// Make a number, and add several others to it.
    Adjust {
        /// The number.
        from: Frac,
        /// Whether some are taken away.
        subtracts: bool,
    },
}

impl Idea {
    pub(super) fn of(route: &Expr, target: &Frac, needs_fractions: bool) -> Self {
        let Story { finish, is_padded, .. } = Story::of(route, target);
        let Some(Finish { op, operands, terms, subtracts, main_term }) = finish else {
            return Self::Keep(target.clone());
        };
        match (terms, main_term) {
            _ if route.nodes().len() == op.arity() + 1 => Self::OneStep(op),
            _ if needs_fractions => Self::Fraction(op),
            (..=2, _) => Self::EndWith(op, operands),
            (_, Some(from)) => Self::Adjust { from, subtracts },
            (_, None) => Self::Sum { subtracts, is_padded },
        }
    }

    /// The idea in words for a player.
    pub fn text(&self, language: Language) -> String {
        match language {
            English => self.in_english(),
            Chinese => self.in_chinese(),
        }
    }

    fn in_english(&self) -> String {
        let name = |op| step_name(op, English);
        match self {
            Self::Keep(target) => format!("keep the {target}, and let the other numbers cancel"),
            Self::OneStep(op) => format!("one step is enough: try {}", name(*op)),
            Self::Fraction(op) => {
                format!("you need a fraction on the way; try to end with {}", name(*op))
            }
            Self::EndWith(op, Operands::Two([a, b])) => match op {
                Op::Add => format!("make {a} and {b}, then add"),
                Op::Sub => format!("make {a} and {b}, then subtract"),
                Op::Mul => format!("make {a} and {b}, then multiply"),
                Op::Div => format!("make {a} and {b}, then divide"),
                _ => format!("make {a} and {b}, then end with {}", name(*op)),
            },
            Self::EndWith(op, Operands::One([only])) => {
                format!("make {only}, then end with {}", name(*op))
            }
            Self::Sum { subtracts, is_padded } => {
                let sum = if *subtracts { "add and subtract" } else { "add the numbers up" };
                if *is_padded {
                    format!("{sum}, and let the rest cancel")
                } else {
                    format!("just {sum}")
                }
            }
            Self::Adjust { from, subtracts } => {
                let rest = if *subtracts { "add or subtract" } else { "add" };
                format!("make {from}, then {rest} other numbers")
            }
        }
    }

    fn in_chinese(&self) -> String {
        let name = |op| step_name(op, Chinese);
        match self {
            Self::Keep(target) => format!("留着 {target}，把其余的数抵消掉"),
            Self::OneStep(op) => format!("一步就够了：试试{}", name(*op)),
            Self::Fraction(op) => format!("中间要用到分数，最后一步试试{}", name(*op)),
            Self::EndWith(op, Operands::Two([a, b])) => match op {
                Op::Add => format!("先凑出 {a} 和 {b}，再相加"),
                Op::Sub => format!("先凑出 {a} 和 {b}，再相减"),
                Op::Mul => format!("先凑出 {a} 和 {b}，再相乘"),
                Op::Div => format!("先凑出 {a} 和 {b}，再相除"),
                _ => format!("先凑出 {a} 和 {b}，最后用{}", name(*op)),
            },
            Self::EndWith(op, Operands::One([only])) => {
                format!("先凑出 {only}，最后用{}", name(*op))
            }
            Self::Sum { subtracts, is_padded } => {
                let sum = if *subtracts { "加减法" } else { "加法" };
                if *is_padded {
                    format!("主要用{sum}，多余的数抵消掉")
                } else {
                    format!("只用{sum}就行")
                }
            }
            Self::Adjust { from, subtracts } => {
                format!("先凑出 {from}，再{}别的数", if *subtracts { "加上或减去" } else { "加上" })
            }
        }
    }
}
