#![doc = include_str!("../README.md")]

mod canonical;
mod expr;
mod name;
mod op;
mod postfix;
mod print;
mod steps;

pub use canonical::{Canonical, Distinct, Form, Forms};
pub use expr::{DivisionByZero, Expr, Node};
pub use frac_core::Frac;
pub use name::UnknownName;
pub use op::Op;
pub use postfix::PostfixError;
pub use print::Notation;
pub use steps::Step;
