#![doc = include_str!("../README.md")]

mod canonical;
mod card;
mod expr;
mod glyph;
mod name;
mod op;
mod parse;
mod postfix;
mod print;
mod steps;

pub use canonical::{Canonical, Distinct, Form, Forms};
pub use card::{CardError, CardProblem, Faces, MAX_DIGITS, read_card, read_cards, read_number};
pub use expr::{DivisionByZero, Expr, Node};
pub use frac_core::Frac;
pub use name::UnknownName;
pub use op::Op;
pub use parse::{MAX_DEPTH, MAX_TOKENS, ParseError, ParseProblem};
pub use postfix::PostfixError;
pub use print::Notation;
pub use steps::Step;
