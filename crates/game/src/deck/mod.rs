//! The cards that hands are dealt from.

mod hands;
mod index;

use std::fmt;

use frac_core::Frac;
use make24_expr::{CardError, Faces, read_card};
use make24_solver::{Cards, MAX_CARDS, PuzzleError};
use smallvec::SmallVec;

pub use hands::{Hands, Picks, orderings};
pub(crate) use index::{HandIndex, divide};

use crate::targets::split_range;
use crate::{Preset, Ruleset};

const MOST_VALUES: u32 = 100_000_000;

crate::options! {
    /// A deck as a user gives it. What is left out comes from the preset.
    #[derive(PartialEq, Eq)]
    pub struct DeckOptions in "Deck" {
        /// Cards in a hand [default: the preset's, 4]
        size: Option<usize> as "N",
        /// Ranges and cards, such as 1..10,25,50; 1..10x2 is two of each [default: the preset's, 1..13]
        values: Option<String> as "LIST",
        /// Copies of each value that has no suffix [default: the preset's, no limit]
        copies: Option<usize> as "N",
    }
}

/// Values with their numbers of copies, and the size of a hand. It holds at least one hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    size: usize,
    /// Ascending. A range is never spelled out, as it may be huge.
    runs: Vec<Run>,
}

/// Values that go up in steps of one.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    first: Frac,
    /// The index of `first` among all the values.
    start: u32,
    len: u32,
    /// At most the size of a hand, which stands for any number.
    copies: usize,
}

/// Why options are not a [`Deck`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// The size of a hand is outside the limits.
    #[error(transparent)]
    Size(#[from] PuzzleError),
    /// A value cannot be read.
    #[error("in the deck's values, {0}")]
    Card(#[from] CardError),
    /// A range has an end that is not whole, or runs backwards.
    #[error("cannot read the values {0:?}: a range is two whole numbers, the smaller first")]
    Range(String),
    /// A value is listed twice.
    #[error("the deck lists {0} twice: for two copies write {0}x2")]
    Repeated(Frac),
    /// There are too many values.
    #[error("the deck is too large: the limit is 100 million values, and as many rows in a table")]
    TooManyValues,
    /// There are too few cards.
    #[error("the deck holds {cards} cards, too few for a hand of {size}")]
    TooFewCards {
        /// The cards in the deck.
        cards: u64,
        /// The cards in a hand.
        size: usize,
    },
}

impl DeckOptions {
    /// Lays the options over the deck of the preset.
    pub fn resolve(&self, ruleset: Ruleset) -> Result<Deck, DeckError> {
        let (size, preset_values) = ruleset.preset.deck();
        let size = match self.size.unwrap_or(size) {
            0 => return Err(PuzzleError::NoCards.into()),
            size if size > MAX_CARDS => return Err(PuzzleError::TooManyCards.into()),
            size => size,
        };
        let values = self.values.as_deref().unwrap_or(preset_values);
        let mut runs = Vec::new();
        for item in items(values) {
            let (range, own) = split_copies(item);
            // The option overrules the copies that a preset gives.
            let copies =
                if self.values.is_some() { own.or(self.copies) } else { self.copies.or(own) };
            runs.push(Run::read(range, ruleset.faces, copies.unwrap_or(size).min(size))?);
        }
        let is_pack = matches!(ruleset.preset, Preset::Classic | Preset::Whole);
        if let (None, Faces::Ten, true, [pack]) = (&self.values, ruleset.faces, is_pack, &mut *runs)
        {
            // The three faces are further copies of the ten.
            let tens = Run { copies: (4 * pack.copies).min(size), ..pack.split_off(9) };
            runs.push(tens);
        }
        Deck::new(size, runs)
    }
}

/// Commas separate items, and so do spaces unless they stand within a range.
fn items(values: &str) -> impl Iterator<Item = &str> {
    values.split([',', '，', ';']).flat_map(|item| {
        let is_one_range = [" .", ". ", "= ", "- "].iter().any(|gap| item.contains(gap));
        item.split(move |glyph: char| glyph.is_whitespace() && !is_one_range)
            .filter(|it| !it.is_empty())
    })
}

fn split_copies(item: &str) -> (&str, Option<usize>) {
    let suffix = item.rsplit_once(['x', 'X', '×']);
    suffix.and_then(|(it, copies)| Some((it, Some(copies.parse().ok()?)))).unwrap_or((item, None))
}

impl Run {
    fn read(text: &str, faces: Faces, copies: usize) -> Result<Self, DeckError> {
        let Some((first, last)) = split_range(text) else {
            return Ok(Self { first: read_card(text, faces)?, start: 0, len: 1, copies });
        };
        let (first, last) = (read_card(first, faces)?, read_card(last, faces)?);
        if !first.is_integer() || !last.is_integer() || last < first {
            return Err(DeckError::Range(text.to_owned()));
        }
        let gap = (&last - &first).to_i64().filter(|&gap| gap < MOST_VALUES.into());
        Ok(Self { first, start: 0, len: gap.ok_or(DeckError::TooManyValues)? as u32 + 1, copies })
    }

    #[inline]
    fn value(&self, offset: u32) -> Frac {
        let small = self.first.to_i64().and_then(|first| first.checked_add(offset.into()));
        small.map_or_else(|| &self.first + &Frac::from(offset), Frac::from)
    }

    /// Keeps `len` values and returns the rest.
    fn split_off(&mut self, len: u32) -> Self {
        let rest = Self { first: self.value(len), len: self.len - len, ..*self };
        self.len = len;
        rest
    }
}

impl Deck {
    fn new(size: usize, mut pending: Vec<Run>) -> Result<Self, DeckError> {
        pending.retain(|run| run.copies > 0);
        pending.sort_by(|a, b| b.first.cmp(&a.first));
        let (mut runs, mut start) = (Vec::<Run>::new(), 0);
        while let Some(mut run) = pending.pop() {
            if let Some(next) = pending.last().filter(|it| it.first <= run.value(run.len - 1)) {
                // Only a fraction may lie within a range, which is then cut around it.
                let gap = &next.first - &run.first;
                let whole_steps = gap.to_big().to_integer().try_into().unwrap_or(0);
                if gap.is_integer() {
                    return Err(DeckError::Repeated(next.first.clone()));
                }
                let rest = run.split_off(whole_steps + 1);
                pending.insert(pending.partition_point(|it| it.first > rest.first), rest);
            }
            (run.start, start) = (start, start + run.len);
            if start > MOST_VALUES {
                return Err(DeckError::TooManyValues);
            }
            let continues = |last: &&mut Run| {
                let is_next = last.first.is_integer() && last.value(last.len) == run.first;
                is_next && last.copies == run.copies
            };
            match runs.last_mut().filter(continues) {
                Some(last) => last.len += run.len,
                None => runs.push(run),
            }
        }
        let cards = runs.iter().map(|run| u64::from(run.len) * run.copies as u64).sum();
        if cards < size as u64 {
            return Err(DeckError::TooFewCards { cards, size });
        }
        Ok(Self { size, runs })
    }

    /// The number of cards in a hand.
    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of different values.
    #[inline]
    pub fn value_count(&self) -> u32 {
        self.runs.last().map_or(0, |run| run.start + run.len)
    }

    /// Each value, ascending, with the most copies of it that a hand can hold.
    pub fn values(&self) -> impl Iterator<Item = (Frac, usize)> {
        self.runs.iter().flat_map(|run| (0..run.len).map(|offset| (run.value(offset), run.copies)))
    }

    #[inline]
    #[doc(hidden)]
    pub fn value(&self, index: u32) -> Frac {
        let run = self.run(index);
        run.value(index - run.start)
    }

    /// The cards at these indices.
    #[doc(hidden)]
    #[inline]
    pub fn hand(&self, picks: &[u32]) -> Cards {
        let mut cards = SmallVec::new();
        for &pick in picks {
            let run = self.run(pick);
            let small = run.first.to_i64().and_then(|first| i32::try_from(first).ok());
            match small.and_then(|first| first.checked_add_unsigned(pick - run.start)) {
                Some(small) => cards.push(small.into()),
                None => cards.push(run.value(pick - run.start)),
            }
        }
        Cards::from_list(cards).expect("a deck is within the limits")
    }

    /// Whether the deck has a copy of the value at `index` beside `picks`.
    pub(crate) fn has_spare(&self, picks: &[u32], index: u32) -> bool {
        let copies = self.run(index).copies;
        copies == self.size || picks.iter().filter(|&&it| it == index).count() < copies
    }

    /// A value that JSON holds as a text, if the deck has one; else 0.
    pub fn widest(&self) -> Frac {
        let mut ends = self.runs.iter().flat_map(|run| [run.value(0), run.value(run.len - 1)]);
        ends.find(|value| value.to_safe_integer().is_none()).unwrap_or_default()
    }

    #[inline]
    fn run(&self, index: u32) -> &Run {
        match &self.runs[..] {
            [only] => only,
            runs => &runs[runs.partition_point(|run| run.start <= index) - 1],
        }
    }
}

/// The values, as [`DeckOptions::values`] reads them.
impl fmt::Display for Deck {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for run in &self.runs {
            write!(formatter, "{}{}", if run.start == 0 { "" } else { "," }, run.first)?;
            if run.len > 1 {
                write!(formatter, "..{}", run.value(run.len - 1))?;
            }
            if run.copies < self.size {
                write!(formatter, "x{}", run.copies)?;
            }
        }
        Ok(())
    }
}
