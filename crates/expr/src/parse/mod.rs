//! Expressions from text, as people and models write them.

mod error;
mod fractions;
mod grammar;
mod lexer;
mod spellings;

use std::str::FromStr;

use frac_core::Frac;

pub use error::{ParseError, ParseProblem};

use crate::{Expr, Faces, postfix};

/// The most numbers, operators and brackets in the text of an expression.
pub const MAX_TOKENS: usize = 4_096;
/// The deepest nesting of brackets, powers and signs in the text of an expression.
pub const MAX_DEPTH: usize = 256;

/// Reads the ASCII, Unicode and LaTeX notations, any mixture of them, and postfix.
///
/// `(1/2)` is one number and `1 / 2` is a division, so what [`render`](Expr::render) writes comes
/// back as the same tree. Only the cards can tell more: `-3` is read as a negative number, and `12`
/// as twelve. A product without a sign, such as `2(9-5)`, binds like `*`.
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
        Self::parse_with_faces(text, Faces::Ranked)
    }
}

impl Expr {
    /// Like [`str::parse`], with this worth of card letters.
    pub fn parse_with_faces(text: &str, faces: Faces) -> Result<Self, ParseError> {
        match grammar::parse(text, faces, true) {
            Ok((nodes, quotients)) => {
                Ok(Self { nodes: fractions::join_printed(nodes, &quotients) })
            }
            Err(error) => postfix_instead(text, faces, error),
        }
    }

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
        match grammar::parse(text, faces, any_fraction) {
            Ok((nodes, quotients)) => {
                Ok(Self { nodes: fractions::join_cards(nodes, quotients, cards) })
            }
            Err(error) => postfix_instead(text, faces, error),
        }
    }
}

/// Reads a text that is not infix. If it is not postfix either, `error` says what is wrong.
#[cold]
fn postfix_instead(text: &str, faces: Faces, error: ParseError) -> Result<Expr, ParseError> {
    let mut words = text.split_whitespace();
    let may_be_postfix = !error.problem().is_limit()
        && words.next_back().is_some_and(|last| postfix::operator(last).is_some())
        && words.nth(MAX_TOKENS - 1).is_none();
    may_be_postfix.then(|| postfix::read(text, faces).ok()).flatten().ok_or(error)
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Expr {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
