//! A hand as people type it.

use frac_core::Frac;
use make24_expr::{CardError, Faces, read_card, read_cards, read_number};
use smallvec::SmallVec;

use super::ParseRuleError;
use crate::{Cards, MAX_CARDS, PuzzleError};

/// Cards, and the target that was written after them.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedHand {
    pub cards: Cards,
    pub target: Option<Frac>,
}

/// Why a text is not a hand.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadHandError {
    /// A card or the target cannot be read.
    #[error(transparent)]
    Card(#[from] CardError),
    /// The hand is past the limits.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The rules cannot be read.
    #[error(transparent)]
    Rule(#[from] ParseRuleError),
    /// A number stands before the hand in a way that has two meanings.
    #[error(
        "the first number may be a card, a list number or the target: write the cards with spaces, \
         and any target after them, as in 3 3 8 8 = 24"
    )]
    Opening,
}

impl TypedHand {
    /// Reads `3 3 8 8`, `2. 3 3 8 8 = 24` or a list such as `['1/2', 3]`.
    ///
    /// A lone run of `size` digits or letters is that many cards, unless it is the target, which is
    /// `usual_target` where the text gives none.
    #[inline(never)]
    pub fn read(
        text: &str,
        faces: Faces,
        size: usize,
        usual_target: Option<&Frac>,
    ) -> Result<Self, ReadHandError> {
        // Most hands are digits and spaces, and this test is cheaper than the searches below.
        let is_plain =
            text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ' || byte == b',');
        let (text, target) = if is_plain { (text, None) } else { split(text)? };
        let run = text.trim();
        let is_run = run.chars().count() == size
            && run.chars().all(char::is_alphanumeric)
            && read_number(run).ok().is_none_or(|it| Some(&it) != target.as_ref().or(usual_target));
        let each = || run.split_inclusive(|_| true).map(|card| read_card(card, faces));
        let mut cards = SmallVec::new();
        if is_run && each().all(|card| card.is_ok()) {
            cards.extend(each().flatten());
        } else {
            // Between two digits an apostrophe groups thousands, which the card reader points out.
            let is_list = !is_plain && run.starts_with(['[', '(', '\'', '"']);
            for part in run.split(|glyph| glyph == '"' || is_list && glyph == '\'') {
                for card in read_cards(part, faces).take(MAX_CARDS + 1 - cards.len()) {
                    cards.push(card?);
                }
            }
        }
        Ok(Self { cards: Cards::from_list(cards)?, target })
    }
}

/// The text of the cards, and the target.
fn split(text: &str) -> Result<(&str, Option<Frac>), ReadHandError> {
    let text = without_list_marker(text.trim())?;
    match text.split_once(['=', '＝', ':', '：']) {
        None => Ok((text, None)),
        Some((cards, target)) => match read_number(target.trim_end_matches(['"', ',', ';'])) {
            Ok(target) => Ok((cards, Some(target))),
            Err(_) if read_number(cards).is_ok() && target.trim().contains([' ', ',']) => {
                Err(ReadHandError::Opening)
            }
            Err(error) => Err(error.into()),
        },
    }
}

/// Drops `2.`, `2)`, `(2)`, `2、` or a bullet.
fn without_list_marker(text: &str) -> Result<&str, ReadHandError> {
    let opened = text.strip_prefix(['(', '（']).unwrap_or(text);
    let mut after = opened.trim_start_matches(char::is_numeric).chars();
    let (has_number, mark) = (after.as_str().len() < opened.len(), after.next());
    let (rest, is_open) = (after.as_str(), opened.len() < text.len());
    let is_spaced = rest.starts_with(char::is_whitespace);
    let is_marker = match mark {
        Some('*' | '•') => !has_number && !is_open && is_spaced,
        _ if !has_number || rest.trim().is_empty() => false,
        // `(2) (7) (7)` brackets every card.
        Some(')' | '）') => !is_open || !rest.trim_start().starts_with(['(', '（']),
        // `[2. 7. 7.]` is how NumPy prints whole floats.
        Some('.' | '．') if is_spaced => {
            !is_open && !rest.split_whitespace().all(|it| it.ends_with('.'))
        }
        Some('．') if opened.starts_with(|it: char| it.is_ascii_digit()) => {
            return Err(ReadHandError::Opening);
        }
        Some('、') if rest.contains('、') => false,
        Some('、') => !is_open && rest.trim().contains([' ', '\u{3000}', ',', '，']),
        _ => false,
    };
    Ok(if is_marker { rest.trim_start() } else { text })
}
