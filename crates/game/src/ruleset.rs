//! The presets, and the rules in force with their one text form.

use std::fmt;
use std::str::FromStr;

use frac_core::Frac;
use make24_expr::{Faces, UnknownName};
use make24_solver::{ParseRuleError, RuleChange, Rules};

use crate::{Aim, Targets};

/// A well-known game: a deck, a target and rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Four of 1..13 make 24.
    #[default]
    Classic,
    /// Like `Classic`, with steps that are whole and not negative.
    Whole,
    /// Four of 0..9 make 10.
    Make10,
    /// Five cards of the Krypto deck make a sixth, with steps that are whole and not negative.
    Krypto,
    /// Any of six tiles make a dealt target, with steps that are whole and positive.
    Countdown,
}

make24_expr::named_enum!(Preset {
    Classic => "classic",
    Whole => "whole",
    Make10 => "make10",
    Krypto => "krypto",
    Countdown => "countdown",
});

impl Preset {
    /// What a solution may do.
    pub fn rules(self) -> Rules {
        match self {
            Self::Classic | Self::Make10 => Rules::CLASSIC,
            Self::Whole | Self::Krypto => Rules::WHOLE,
            Self::Countdown => Rules::COUNTDOWN,
        }
    }

    /// The number to make, or the targets that the game deals.
    #[inline]
    pub fn aim(self) -> Aim {
        match self {
            Self::Classic | Self::Whole => Aim::Target(24.into()),
            Self::Make10 => Aim::Target(10.into()),
            Self::Krypto => Aim::Targets(Targets { first: 1, last: 25 }),
            Self::Countdown => Aim::Targets(Targets { first: 101, last: 999 }),
        }
    }

    /// The number to make, unless the game deals one.
    #[inline]
    pub fn target(self) -> Option<Frac> {
        if let Aim::Target(target) = self.aim() { Some(target) } else { None }
    }

    /// The size of a hand and the values of the deck.
    #[inline]
    pub(crate) fn deck(self) -> (usize, &'static str) {
        match self {
            Self::Classic | Self::Whole => (4, "A..K"),
            Self::Make10 => (4, "0..9"),
            Self::Krypto => (5, "1..6x3,7..10x4,11..17x2,18..25x1"),
            Self::Countdown => (6, "1..10x2,25x1,50x1,75x1,100x1"),
        }
    }
}

/// The rules in force. Their text is the preset, then each difference from it.
///
/// ```
/// use make24_game::{Preset, Ruleset};
///
/// let ruleset: Ruleset = "Whole, any_subset, ops=-+".parse()?;
/// assert_eq!(ruleset.preset, Preset::Whole);
/// assert_eq!(ruleset.to_string(), "whole,ops=+-,any-subset");
/// # Ok::<(), make24_game::ParseRulesetError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ruleset {
    /// The preset, which also gives the usual deck and target.
    pub preset: Preset,
    /// What a solution may do.
    pub rules: Rules,
    /// How card letters are read.
    pub faces: Faces,
}

/// A text that is not a [`Ruleset`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRulesetError {
    /// It begins with no preset.
    #[error(transparent)]
    Preset(#[from] UnknownName),
    /// A difference cannot be read.
    #[error(transparent)]
    Rule(#[from] ParseRuleError),
}

/// One difference between two [`Ruleset`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Rule(RuleChange),
    Faces(Faces),
}

/// The words for [`Faces::Ten`] and [`Faces::Ranked`].
pub(crate) const FACES: [&str; 2] = ["faces-as-10", "no-faces-as-10"];

impl FromStr for Change {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        text.parse().map(Self::Rule).or_else(|error| {
            match FACES
                .iter()
                .position(|it| it.eq_ignore_ascii_case(&text.trim().replace('_', "-")))
            {
                Some(place) => Ok(Self::Faces([Faces::Ten, Faces::Ranked][place])),
                None => Err(error),
            }
        })
    }
}

impl Ruleset {
    pub(crate) fn changed(mut self, changes: impl IntoIterator<Item = Change>) -> Self {
        for change in changes {
            match change {
                Change::Rule(change) => self.rules = self.rules.changed(change),
                Change::Faces(faces) => self.faces = faces,
            }
        }
        // A limit that is not in force must not tell two equal games apart.
        if self.rules.digit_limit().is_none() {
            self.rules.max_digits = Rules::CLASSIC.max_digits;
        }
        self
    }

    /// The rules as a record states them: not at all, if they are the classic ones.
    #[inline]
    pub fn stated(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}

impl From<Preset> for Ruleset {
    #[inline]
    fn from(preset: Preset) -> Self {
        Self { preset, rules: preset.rules(), faces: Faces::Ranked }
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.preset.name())?;
        if self.rules != self.preset.rules() {
            for change in self.rules.differences(self.preset.rules()) {
                write!(formatter, ",{change}")?;
            }
        }
        if self.faces == Faces::Ten { write!(formatter, ",{}", FACES[0]) } else { Ok(()) }
    }
}

/// Without a preset, the differences are those from the classic game.
impl FromStr for Ruleset {
    type Err = ParseRulesetError;

    fn from_str(text: &str) -> Result<Self, ParseRulesetError> {
        let (first, rest) = text.split_once(',').unwrap_or((text, ""));
        let (preset, rest) = match first.trim().parse::<Preset>() {
            Ok(preset) => (preset, rest),
            Err(_) if first.contains('=') || first.parse::<Change>().is_ok() => {
                (Preset::Classic, text)
            }
            Err(error) => return Err(error.into()),
        };
        let changes = rest.split_terminator(',').map(str::parse).collect::<Result<Vec<_>, _>>()?;
        Ok(Self::from(preset).changed(changes))
    }
}

/// Gives types serde by their `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

serde_as_text!(Preset, Ruleset, Targets, crate::Language, crate::Split);
