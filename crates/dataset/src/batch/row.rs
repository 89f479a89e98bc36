//! What one row of a batch holds, whatever its format.

use std::borrow::Cow;

use frac_core::Frac;
use make24_expr::{CardError, Faces, read_cards, read_number};
use make24_solver::{MAX_CARDS, Puzzle, PuzzleError};
use smallvec::SmallVec;

use crate::{JsonObject, NoTarget, Settings, Value};

/// A row that [`Batch::run`](crate::Batch::run) hands to its job.
#[derive(Clone, Debug)]
pub struct BatchRow<'a> {
    /// The line that the row starts in, counted from 1.
    pub line: u64,
    /// The row's cards, under the batch's rules. Its own target comes before the batch's.
    pub puzzle: Puzzle,
    /// The row's answer, if it has such a field. An empty or null one is `""`.
    pub answer: Option<&'a str>,
}

/// Cards as a user gave them, perhaps with a target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    cards: SmallVec<[Frac; 6]>,
    /// The target that came with the cards.
    pub target: Option<Frac>,
}

/// Why a row is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RowError {
    /// A card or the target cannot be read.
    #[error(transparent)]
    Card(#[from] CardError),
    /// The hand is past the limits.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// Neither the row nor the rules have a target.
    #[error(transparent)]
    NoTarget(#[from] NoTarget),
    /// The row has no field of cards.
    #[error("the row has no cards: put them under cards, numbers, nums or Puzzles")]
    NoCards,
    /// The row is past the limit.
    #[error("the row is too long: the limit is 4 MiB")]
    TooLong,
    /// The row is not valid text.
    #[error("the row is not valid UTF-8: save the file as UTF-8")]
    NotUtf8,
    /// The row is not valid JSON, or a field has the wrong type.
    #[error("cannot read the row as JSON: {0}")]
    Json(String),
    /// A JSON array has no end.
    #[error("the input ends before the JSON array is closed, so rows may be missing")]
    OpenArray,
    /// A number in a CSV cell can be read in two ways.
    #[error("{text:?} is ambiguous: {advice}")]
    Ambiguous {
        /// The number as it is written.
        text: String,
        /// Why, and how to write it instead.
        advice: &'static str,
    },
    /// A CSV cell begins with a quote but does not end with one.
    #[error("a quoted cell is not closed")]
    OpenQuote,
    /// A CSV row is wider than the header.
    #[error(
        "the row has {cells} cells but the header has {columns}: put quotes around a cell that \
         holds the separator"
    )]
    TooManyCells {
        /// The cells in the row.
        cells: usize,
        /// The cells in the header.
        columns: usize,
    },
}

impl Hand {
    /// Reads `3 3 8 8` or `3 3 8 8 = 24`, also in the shape of a list such as `['1/2', 3]`.
    #[inline]
    pub fn read(text: &str, faces: Faces) -> Result<Self, RowError> {
        let mut hand = Self::default();
        // Most hands are digits and spaces, and this test is cheaper than the searches below.
        if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ' || byte == b',') {
            return hand.extend(text, faces).map(|()| hand);
        }
        let (cards, target) = match text.split_once(['=', '＝']) {
            Some((cards, target)) => (cards, Some(target.trim_end_matches(['"', ',', ';']))),
            None => (text, None),
        };
        for part in cards.split('"') {
            // Between two digits an apostrophe groups thousands, which the card reader points out.
            match part.trim_start().starts_with(['[', '(', '\'']) {
                true => part.split('\'').try_for_each(|it| hand.extend(it, faces))?,
                false => hand.extend(part, faces)?,
            }
        }
        hand.target = target.map(read_number).transpose()?;
        Ok(hand)
    }

    /// The cards, in the order given.
    pub fn cards(&self) -> &[Frac] {
        &self.cards
    }

    /// The puzzle of these cards. Their own target comes before that of `settings`.
    #[inline]
    pub fn puzzle(self, settings: &Settings) -> Result<Puzzle, RowError> {
        let target = settings.target_or(self.target)?;
        Ok(Puzzle::new(self.cards, target)?.with_rules(settings.rules))
    }

    #[inline]
    fn extend(&mut self, text: &str, faces: Faces) -> Result<(), RowError> {
        read_cards(text, faces).try_for_each(|card| self.push(card?))
    }

    #[inline]
    pub(super) fn push(&mut self, card: Frac) -> Result<(), RowError> {
        if self.cards.len() == MAX_CARDS {
            return Err(PuzzleError::TooManyCards.into());
        }
        self.cards.push(card);
        Ok(())
    }
}

/// The fields of a row. It is filled in place, so that a bad row can still give its `id`.
#[derive(Default)]
pub(super) struct RawRow<'a> {
    pub id: Option<Id<'a>>,
    pub hand: Hand,
    pub answer: Option<Cow<'a, str>>,
}

pub(super) enum Id<'a> {
    Text(&'a str),
    Json(&'a str),
}

impl Id<'_> {
    #[inline]
    pub fn write(&self, object: &mut JsonObject<'_>) {
        match self {
            Self::Text(text) => object.field("id", Value::Text(text)),
            // In JSON a line end can only be white space, and the answer must stay one line.
            Self::Json(json) => object.key("id").extend(json.split(['\n', '\r'])),
        }
    }
}

/// A field that a batch reads.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Id,
    Cards,
    Target,
    Answer,
}

impl Key {
    pub const COUNT: usize = 4;

    /// The field with this name in any letter case, and the name's rank: of two names for one
    /// field, the lower rank wins.
    #[inline]
    pub fn named(name: &str) -> Option<(Self, usize)> {
        const NAMES: [(&str, Key); 10] = [
            ("cards", Key::Cards),
            ("target", Key::Target),
            ("answer", Key::Answer),
            ("id", Key::Id),
            ("numbers", Key::Cards),
            ("nums", Key::Cards),
            ("puzzles", Key::Cards),
            ("puzzle", Key::Cards),
            ("completion", Key::Answer),
            ("response", Key::Answer),
        ];
        let rank = NAMES.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some((NAMES[rank].1, rank))
    }
}
