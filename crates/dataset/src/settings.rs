//! The presets, and the options that override them.

use frac_core::Frac;
use make24_expr::Faces;
use make24_solver::{Ops, Rules, Sign};

use crate::{Fields, Targets, Value};

/// The rules as a user gives them. What is left out comes from the preset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleOptions {
    /// The game to start from.
    pub preset: Preset,
    /// The number to make.
    pub target: Option<Frac>,
    /// Whether a step may make a fraction.
    pub fractions: Option<bool>,
    /// Whether a step may make a negative number.
    pub negatives: Option<bool>,
    /// Whether every step must make more than zero. `true` overrules `negatives`.
    pub positive: Option<bool>,
    /// Whether cards may be left unused.
    pub any_subset: Option<bool>,
    /// The operators that may be used.
    pub ops: Option<Ops>,
    /// Whether the jack, the queen and the king are worth 10.
    pub faces_as_10: bool,
}

/// The game in force, from [`RuleOptions::resolve`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The preset, which also names the default deck.
    pub preset: Preset,
    /// The number to make. It is `None` where the preset deals one and the user gave none.
    pub target: Option<Frac>,
    /// What a solution may do.
    pub rules: Rules,
    /// How card letters are read.
    pub faces: Faces,
}

/// A well-known game: a deck, a target and rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Preset {
    /// Four of 1..13 make 24.
    #[default]
    Classic,
    /// Like `Classic`, with steps that are whole and not negative.
    Whole,
    /// Four of 0..9 make 10.
    Make10,
    /// Five of 1..25 make a dealt target, with steps that are whole and not negative.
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

/// A puzzle needs a target, and neither the user nor the preset gives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} rules have no fixed target, so a target must be given")]
pub struct NoTarget(Preset);

impl RuleOptions {
    /// Lays the options over the preset.
    pub fn resolve(self) -> Settings {
        let (target, base) = match self.preset {
            Preset::Classic => (Some(24), Rules::CLASSIC),
            Preset::Whole => (Some(24), Rules::WHOLE),
            Preset::Make10 => (Some(10), Rules::CLASSIC),
            Preset::Krypto => (None, Rules::WHOLE),
            Preset::Countdown => (None, Rules::COUNTDOWN),
        };
        let sign = match (self.positive, self.negatives) {
            (Some(true), _) => Sign::Positive,
            (_, Some(true)) => Sign::Any,
            (Some(false), Some(false)) => Sign::NotNegative,
            (Some(false), None) => base.sign.min(Sign::NotNegative),
            (None, Some(false)) => base.sign.max(Sign::NotNegative),
            (None, None) => base.sign,
        };
        let mut rules = base;
        rules.ops = self.ops.unwrap_or(base.ops);
        rules.fractions = self.fractions.unwrap_or(base.fractions);
        rules.sign = sign;
        rules.any_subset = self.any_subset.unwrap_or(base.any_subset);
        Settings {
            preset: self.preset,
            target: self.target.or(target.map(Frac::from)),
            rules,
            faces: if self.faces_as_10 { Faces::Ten } else { Faces::Ranked },
        }
    }
}

impl Settings {
    /// A hand's `own` target if it has one, else the game's.
    #[inline]
    pub fn target_or(&self, own: Option<Frac>) -> Result<Frac, NoTarget> {
        own.or_else(|| self.target.clone()).ok_or(NoTarget(self.preset))
    }

    /// The range of targets in force: the `given` one, else what a game without a target deals.
    /// Second comes the one target, which is 0 where there is a range.
    pub(crate) fn targets_or(
        &self,
        given: Option<Targets>,
    ) -> Result<(Option<Targets>, Frac), NoTarget> {
        let targets = given.or(self.preset.dealt_targets().filter(|_| self.target.is_none()));
        Ok((targets, self.target_or(targets.map(|_| Frac::ZERO))?))
    }
}

impl Default for Settings {
    fn default() -> Self {
        RuleOptions::default().resolve()
    }
}

/// The rules as the head of a JSON file states them. The target is left to the caller.
impl Fields for Settings {
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        field("rules", Value::Text(self.preset.name()));
        field("ops", Value::Text(&self.rules.ops.to_string()));
        field("fractions", Value::Bool(self.rules.fractions));
        field("negatives", Value::Bool(self.rules.sign == Sign::Any));
        field("positive", Value::Bool(self.rules.sign == Sign::Positive));
        field("any_subset", Value::Bool(self.rules.any_subset));
    }
}

impl Preset {
    /// The targets that the game deals, if it has no fixed one.
    pub fn dealt_targets(self) -> Option<Targets> {
        match self {
            Self::Classic | Self::Whole | Self::Make10 => None,
            Self::Krypto => Targets::new(1, 25),
            Self::Countdown => Targets::new(101, 999),
        }
    }

    /// Whether a miss is answered with the nearest value unless the user says otherwise.
    pub fn wants_closest(self) -> bool {
        self == Self::Countdown
    }

    /// The size of a hand and the values of the deck.
    pub(crate) fn deck(self) -> (usize, &'static str) {
        match self {
            Self::Classic | Self::Whole => (4, "A..K"),
            Self::Make10 => (4, "0..9"),
            Self::Krypto => (5, "1..25"),
            Self::Countdown => (6, "1..10x2,25x1,50x1,75x1,100x1"),
        }
    }
}
