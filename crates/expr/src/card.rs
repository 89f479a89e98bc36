//! Cards and numbers as people type them.

use frac_core::{Frac, ParseFracError};

use crate::glyph;

/// The most digits in a number, or in each half of a fraction.
pub const MAX_DIGITS: usize = 100;

/// What the jack, the queen and the king are worth. The ace is always 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Faces {
    /// 11, 12 and 13.
    #[default]
    Ranked,
    /// 10 each.
    Ten,
}

/// A text that is not a card or not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read {noun} {text:?}: {problem}")]
pub struct CardError {
    noun: &'static str,
    text: Box<str>,
    problem: Box<CardProblem>,
}

/// What is wrong with a card or a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CardProblem {
    /// It is nothing like a card.
    #[error("write a number such as 7, -4, 1/2 or 1.5, or one of A J Q K T")]
    NotACard,
    /// It is nothing like a number.
    #[error("write a number such as 7, -4, 1/2 or 1.5")]
    NotANumber,
    /// It looks like a slip for this text.
    #[error("did you mean {0}?")]
    Mistyped(String),
    /// It is a fraction over zero.
    #[error("the denominator is zero")]
    ZeroDenominator,
    /// It has more than [`MAX_DIGITS`] digits.
    #[error("the limit is {MAX_DIGITS} digits in a number")]
    TooManyDigits,
}

/// Reads one card: an integer, a fraction, an exact decimal or one of `A J Q K T`, with or without
/// a suit.
///
/// ```
/// use make24_expr::{Faces, read_card};
///
/// assert_eq!(read_card("Q♠", Faces::Ranked)?, 12.into());
/// assert_eq!(read_card("−1.5", Faces::Ranked)?.to_string(), "-3/2");
/// let error = read_card("1O", Faces::Ranked).unwrap_err();
/// assert_eq!(error.to_string(), r#"cannot read card "1O": did you mean 10?"#);
/// # Ok::<(), make24_expr::CardError>(())
/// ```
#[inline]
pub fn read_card(text: &str, faces: Faces) -> Result<Frac, CardError> {
    small_integer(text).map_or_else(|| read(text, Some(faces)), Ok)
}

/// Reads a number, such as a target: like [`read_card`], but without letters and suits.
#[inline]
pub fn read_number(text: &str) -> Result<Frac, CardError> {
    small_integer(text).map_or_else(|| read(text, None), Ok)
}

/// Reads the cards of a line, one by one. Spaces, commas, semicolons and brackets separate them.
///
/// ```
/// use make24_expr::{Faces, Frac, read_cards};
///
/// let cards: Vec<Frac> = read_cards("[3, ３, 8h k]", Faces::Ten).collect::<Result<_, _>>()?;
/// assert_eq!(cards, [3, 3, 8, 10].map(Frac::from));
/// # Ok::<(), make24_expr::CardError>(())
/// ```
#[inline]
pub fn read_cards(line: &str, faces: Faces) -> impl Iterator<Item = Result<Frac, CardError>> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|glyph| is_separator(glyph) || glyph::is_invisible(glyph));
        let whole = rest;
        let (word, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        rest = after;
        // Read as two cards, `1,000` would quietly become 1 and 0.
        if let [b',', b'0', b'0'..=b'9', b'0'..=b'9', ..] = after.as_bytes() {
            let grouped = &whole[..word.len() + 4];
            let problem = CardProblem::Mistyped(shortened(grouped).replace(',', ""));
            rest = &after[4..];
            return Some(Err(CardError::new("card", grouped, problem)));
        }
        (!word.is_empty()).then(|| read_card(word, faces))
    })
}

impl CardError {
    fn new(noun: &'static str, text: &str, problem: CardProblem) -> Self {
        Self { noun, text: shortened(text).into(), problem: Box::new(problem) }
    }

    /// The text that could not be read, shortened if it is long.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is wrong with it.
    pub fn problem(&self) -> &CardProblem {
        &self.problem
    }
}

impl Faces {
    /// The value of a card letter, in either case.
    pub(crate) fn value(self, letter: char) -> Option<u8> {
        match (letter.to_ascii_uppercase(), self) {
            ('A', _) => Some(1),
            ('T', _) | ('J' | 'Q' | 'K', Self::Ten) => Some(10),
            ('J', _) => Some(11),
            ('Q', _) => Some(12),
            ('K', _) => Some(13),
            _ => None,
        }
    }
}

#[inline]
fn is_separator(glyph: char) -> bool {
    !glyph.is_ascii_digit()
        && (glyph.is_whitespace()
            || matches!(glyph::plain(glyph), ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}'))
}

#[inline]
fn small_integer(text: &str) -> Option<Frac> {
    if !(1..=9).contains(&text.len()) {
        return None;
    }
    let append = |value: u32, byte: u8| Some(value * 10 + char::from(byte).to_digit(10)?);
    text.bytes().try_fold(0, append).map(Frac::from)
}

/// Reads a card, or a number if there are no `faces`.
fn read(text: &str, faces: Option<Faces>) -> Result<Frac, CardError> {
    let visible = text.trim().chars().filter(|&glyph| !glyph::is_invisible(glyph));
    // No card within the limit is this long, so a longer text need not be read to its end.
    let word: String = visible.map(glyph::plain).take(3 * MAX_DIGITS).collect();
    let word = word.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(&word);
    let (noun, unreadable) = match faces {
        Some(_) => ("card", CardProblem::NotACard),
        None => ("number", CardProblem::NotANumber),
    };
    match faces.and_then(|faces| playing_card(word, faces)) {
        Some(card) => Ok(card),
        None => number(word).map_err(|problem| match problem {
            CardProblem::NotANumber => {
                mended(word, faces).map_or(unreadable, CardProblem::Mistyped)
            }
            other => other,
        }),
    }
    .map_err(|problem| CardError::new(noun, text, problem))
}

/// Reads an integer, a fraction or a decimal whose characters are already plain.
pub(crate) fn number(word: &str) -> Result<Frac, CardProblem> {
    let digits = |half: &str| {
        let half = half.trim_start_matches(['-', '+']);
        half.strip_prefix("0.").unwrap_or(half).bytes().filter(u8::is_ascii_digit).count()
    };
    if word.len() > MAX_DIGITS && word.split('/').any(|half| digits(half) > MAX_DIGITS) {
        return Err(CardProblem::TooManyDigits);
    }
    match word.parse() {
        Ok(number) => Ok(number),
        Err(ParseFracError::ZeroDenominator) => Err(CardProblem::ZeroDenominator),
        Err(_) => {
            let size = word.strip_prefix('-').unwrap_or(word);
            let value =
                size.parse().ok().and_then(glyph::fraction).ok_or(CardProblem::NotANumber)?;
            Ok(if size.len() < word.len() { -value } else { value })
        }
    }
}

/// Reads a letter or a whole number that may have a suit before or after it.
fn playing_card(word: &str, faces: Faces) -> Option<Frac> {
    let is_suit = |glyph: char| glyph::is_suit(glyph) || glyph::is_suit_letter(glyph);
    let rank = word.strip_suffix(is_suit).or_else(|| word.strip_prefix(is_suit)).unwrap_or(word);
    small_integer(rank).or_else(|| faces.value(rank.parse().ok()?).map(Frac::from))
}

/// What a word that cannot be read was probably meant to be.
fn mended(word: &str, faces: Option<Faces>) -> Option<String> {
    let word = word.trim_matches(['"', '\'', '`', '.', ':']);
    let as_digit = |glyph| match glyph {
        'O' | 'o' => Some('0'),
        'l' | 'I' | '|' => Some('1'),
        '\\' | '÷' => Some('/'),
        '_' | ',' | '\'' => None,
        other => Some(other),
    };
    let digits: String = word.chars().filter_map(as_digit).collect();
    if number(&digits).is_ok() {
        return Some(digits);
    }
    let faces = faces?;
    let is_name = |name: &&str| name.eq_ignore_ascii_case(word);
    if let Some(name) = ["Ace", "Jack", "Queen", "King"].into_iter().find(is_name) {
        return Some(name[..1].to_owned());
    }
    // Cards that were run together, such as `AKQJ`, or joined by dashes.
    let parts: Vec<&str> = match word.contains('-') {
        true => word.split('-').collect(),
        false => word.split_inclusive(|_| true).collect(),
    };
    let all_cards = parts.iter().all(|part| playing_card(part, faces).is_some());
    (all_cards && (1..=20).contains(&parts.len())).then(|| parts.join(" "))
}

/// The start of a text that may be too long to quote.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
