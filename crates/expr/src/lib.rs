#![doc = include_str!("../README.md")]

mod basic;
mod canonical;
mod card;
mod expr;
mod glyph;
mod name;
mod op;
mod parse;
mod postfix;
mod print;

pub use basic::Basic;
pub use canonical::{Canonical, Distinct, Form, Forms};
pub use card::{CardError, CardProblem, Faces, MAX_DIGITS, read_card, read_cards, read_number};
pub use expr::{Expr, Node, Operands};
pub use frac_core::Frac;
pub use name::UnknownName;
pub use op::{Op, Undefined};
pub use parse::{MAX_DEPTH, MAX_TOKENS, ParseError, ParseProblem};
pub use postfix::PostfixError;
pub use print::Notation;
