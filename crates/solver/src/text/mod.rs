//! Puzzles and rules as text.

mod hand;
mod rules;

use std::fmt;
use std::str::FromStr;

use frac_core::Frac;
use make24_expr::Faces;

pub use hand::{ReadHandError, TypedHand};
pub use rules::{ParseRuleError, RuleChange, Switch};

use crate::{Puzzle, Rules};

/// `3 3 8 8 = 24`, and any differences from the classic rules: `3 3 8 8 = 24 (no-fractions)`.
impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cards() {
            // Bare, a lone 3388 would be read back as four cards.
            [only] if *only > 999.into() => write!(formatter, "[{only}] ")?,
            cards => cards.iter().try_for_each(|card| write!(formatter, "{card} "))?,
        }
        write!(formatter, "= {}", self.target())?;
        let changes = self.rules().differences(Rules::CLASSIC);
        let changes: Vec<String> = changes.iter().map(ToString::to_string).collect();
        if changes.is_empty() { Ok(()) } else { write!(formatter, " ({})", changes.join(",")) }
    }
}

/// Reads what `Display` writes, and cards as people type them. The default target is 24.
///
/// ```
/// use make24_solver::Puzzle;
///
/// assert_eq!("A 5 5 5".parse::<Puzzle>()?.to_string(), "1 5 5 5 = 24");
/// assert!(!"1/2 4 = 2 (no-fractions)".parse::<Puzzle>()?.rules().fractions);
/// # Ok::<(), make24_solver::ReadHandError>(())
/// ```
impl FromStr for Puzzle {
    type Err = ReadHandError;

    fn from_str(text: &str) -> Result<Self, ReadHandError> {
        let bracketed = text.trim_end().strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let is_rules =
            |(hand, it): &(&str, &str)| hand.contains('=') && it.starts_with(char::is_alphabetic);
        let (hand, changes) = bracketed.filter(is_rules).unwrap_or((text, ""));
        let mut rules = Rules::CLASSIC;
        for change in changes.split_terminator(',') {
            rules = rules.changed(change.parse()?);
        }
        let usual = Frac::from(24);
        let TypedHand { cards, target } = TypedHand::read(hand, Faces::Ranked, 4, Some(&usual))?;
        Ok(cards.to_make(target.unwrap_or(usual))?.with_rules(rules))
    }
}

#[cfg(feature = "serde")]
mod serde_impl {
    use frac_core::Frac;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::{Cards, Puzzle};

    /// As its text.
    impl Serialize for Puzzle {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(self)
        }
    }

    impl<'de> Deserialize<'de> for Puzzle {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
        }
    }

    impl Serialize for Cards {
        #[inline]
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self[..].serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Cards {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Self::new(Vec::<Frac>::deserialize(deserializer)?).map_err(D::Error::custom)
        }
    }
}
