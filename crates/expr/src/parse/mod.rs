//! Expressions from text, as people and models write them.

mod error;
mod fractions;
mod grammar;
mod lexer;
mod spellings;

use std::str::FromStr;

use frac_core::Frac;

pub use error::{ParseError, ParseProblem};

use crate::{Expr, Faces};

/// The most numbers, operators and brackets in the text of an expression.
pub const MAX_TOKENS: usize = 4_096;
/// The deepest nesting of brackets in the text of an expression.
pub const MAX_DEPTH: usize = 256;

/// Reads the ASCII, Unicode and LaTeX notations, and any mixture of them.
///
/// A minus sign either subtracts or belongs to a number. `(1/2)` is one number and `1 / 2` is a
/// division, so what [`render`](Expr::render) writes comes back as the same tree. A product
/// without a sign, such as `2(9-5)`, binds like `*`.
///
/// ```
/// use make24_expr::Expr;
///
/// let expr: Expr = r"\frac{8}{3 − 8÷3}".parse()?;
/// assert_eq!(expr.to_string(), "8 / (3 - 8 / 3)");
/// let error = "2 * (9 - 5".parse::<Expr>().unwrap_err();
/// assert_eq!(error.to_string(), r#"the bracket "(" is never closed, at character 5"#);
/// # Ok::<(), make24_expr::ParseError>(())
/// ```
impl FromStr for Expr {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (nodes, quotients) = grammar::parse(text, Faces::Ranked, true)?;
        Ok(Self { nodes: fractions::join_printed(nodes, &quotients) })
    }
}

impl Expr {
    /// Reads an expression that is meant to be made of `cards`.
    ///
    /// The cards decide whether `1/2`, `(1/2)` or `\frac{1}{2}` is one number or a division. It is
    /// not checked that the expression holds the cards.
    ///
    /// ```
    /// use make24_expr::{Expr, Faces, Frac};
    ///
    /// let half = Frac::new(1, 2).unwrap();
    /// let read = |cards: &[Frac]| Expr::parse_with_cards("1/2*Q", cards, Faces::Ranked);
    /// assert_eq!(read(&[half, 12.into()])?.to_string(), "(1/2) * 12");
    /// assert_eq!(read(&[1, 2, 12].map(Frac::from))?.to_string(), "1 / 2 * 12");
    /// # Ok::<(), make24_expr::ParseError>(())
    /// ```
    pub fn parse_with_cards(text: &str, cards: &[Frac], faces: Faces) -> Result<Self, ParseError> {
        let any_fraction = !cards.iter().all(Frac::is_integer);
        let (nodes, quotients) = grammar::parse(text, faces, any_fraction)?;
        Ok(Self { nodes: fractions::join_cards(nodes, quotients, cards) })
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Expr {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
