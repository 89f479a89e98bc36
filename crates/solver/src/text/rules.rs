//! The words for rules, which are also the names of their flags.

use std::fmt;
use std::str::FromStr;

use make24_expr::{MAX_DIGITS, Op};

use crate::{Ops, ParseOpsError, Rules, Sign};

/// A rule that is on or off. Flags, keywords and the text of rules all come from [`Switch::ALL`].
#[derive(Debug, PartialEq, Eq)]
pub struct Switch {
    /// The word that turns it on, then the one that turns it off.
    pub names: [&'static str; 2],
    /// What each of the two means.
    pub help: [&'static str; 2],
    rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    Fractions,
    Positive,
    Negatives,
    AnySubset,
    InOrder,
    Allows(Op),
}

impl Switch {
    /// Every switch.
    #[rustfmt::skip]
    pub const ALL: &'static [Self] = &[
        Self { rule: Rule::Fractions, names: ["fractions", "no-fractions"],
            help: ["A step may make a fraction", "No step may make a fraction"] },
        Self { rule: Rule::Positive, names: ["positive", "no-positive"],
            help: ["Every step must make more than zero", "A step may make zero"] },
        Self { rule: Rule::Negatives, names: ["negatives", "no-negatives"],
            help: ["A step may make a negative number, or zero", "No step may make a negative number"] },
        Self { rule: Rule::AnySubset, names: ["any-subset", "all-cards"],
            help: ["Cards may be left unused", "Every card must be used"] },
        Self { rule: Rule::Allows(Op::Pow), names: ["powers", "no-powers"],
            help: ["Allow a ^ b, where it is rational", "Allow no powers"] },
        Self { rule: Rule::Allows(Op::Factorial), names: ["factorials", "no-factorials"],
            help: ["Allow n!", "Allow no factorials"] },
        Self { rule: Rule::Allows(Op::Root), names: ["roots", "no-roots"],
            help: ["Allow sqrt(a), where it is rational", "Allow no square roots"] },
        Self { rule: Rule::Allows(Op::Negate), names: ["negation", "no-negation"],
            help: ["Allow a minus sign before any part", "A minus sign only subtracts"] },
        Self { rule: Rule::Allows(Op::Join), names: ["join", "no-join"],
            help: ["Allow one-digit cards side by side as one number", "Digits may not be joined"] },
        Self { rule: Rule::InOrder, names: ["in-order", "any-order"],
            help: ["The cards must stay in the order given", "The cards may be used in any order"] },
    ];

    /// Whether it is on in `rules`.
    pub fn is_on(&self, rules: Rules) -> bool {
        match self.rule {
            Rule::Fractions => rules.fractions,
            Rule::Positive => rules.sign == Sign::Positive,
            Rule::Negatives => rules.sign == Sign::Any,
            Rule::AnySubset => rules.any_subset,
            Rule::InOrder => rules.in_order,
            Rule::Allows(op) => rules.ops.contains(op),
        }
    }
}

/// One difference between two sets of [`Rules`], written `no-fractions`, `ops=+-` or `max-digits=9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleChange {
    /// Turns a switch on or off.
    Switch(&'static Switch, bool),
    /// Chooses among `+ - * /`.
    Ops(Ops),
    /// Sets [`Rules::max_digits`].
    MaxDigits(u8),
}

/// A text that is not a [`RuleChange`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRuleError {
    /// No rule has this name.
    #[error(
        "unknown rule {0:?}: the rules are named like their flags, as in whole,any-subset,ops=+-"
    )]
    Unknown(String),
    /// The operators cannot be read.
    #[error(transparent)]
    Ops(#[from] ParseOpsError),
    /// The limit on digits cannot be read.
    #[error("expected a number of digits from 1 to {MAX_DIGITS}")]
    Digits,
}

impl Rules {
    /// The rules after one change.
    #[must_use]
    pub fn changed(mut self, change: RuleChange) -> Self {
        match change {
            RuleChange::Switch(switch, on) => match (switch.rule, on) {
                (Rule::Fractions, _) => self.fractions = on,
                (Rule::Positive, true) => self.sign = Sign::Positive,
                (Rule::Positive, false) => self.sign = self.sign.min(Sign::NotNegative),
                (Rule::Negatives, true) => self.sign = Sign::Any,
                (Rule::Negatives, false) => self.sign = self.sign.max(Sign::NotNegative),
                (Rule::AnySubset, _) => self.any_subset = on,
                (Rule::InOrder, _) => self.in_order = on,
                (Rule::Allows(op), _) => self.ops = self.ops.with(op, on),
            },
            RuleChange::Ops(ops) => {
                self.ops =
                    Ops::BASIC.iter().fold(self.ops, |all, op| all.with(op, ops.contains(op)));
            }
            RuleChange::MaxDigits(digits) => self.max_digits = digits,
        }
        self
    }

    /// The changes that turn `base` into these rules. A limit on digits in force is always stated.
    pub fn differences(self, mut base: Self) -> Vec<RuleChange> {
        let mut changes = Vec::new();
        if !self.ops.basic().eq(base.ops.basic()) {
            changes.push(RuleChange::Ops(self.ops.basic().collect()));
        }
        for switch in Switch::ALL {
            if switch.is_on(self) != switch.is_on(base) {
                changes.push(RuleChange::Switch(switch, switch.is_on(self)));
                base = base.changed(changes[changes.len() - 1]);
            }
        }
        changes.extend(self.digit_limit().map(RuleChange::MaxDigits));
        changes
    }
}

impl fmt::Display for RuleChange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(switch, on) => formatter.write_str(switch.names[usize::from(!on)]),
            Self::Ops(ops) => write!(formatter, "ops={ops}"),
            Self::MaxDigits(digits) => write!(formatter, "max-digits={digits}"),
        }
    }
}

/// Letter case does not matter, and `_` is `-`.
impl FromStr for RuleChange {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        let (name, value) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b.trim())));
        let spelled =
            name.trim().bytes().map(|it| if it == b'_' { b'-' } else { it.to_ascii_lowercase() });
        let is = |known: &str| spelled.clone().eq(known.bytes());
        let switch = |switch: &'static Switch| {
            Some(Self::Switch(switch, switch.names.into_iter().position(is)? == 0))
        };
        match value {
            Some(ops) if is("ops") => Ok(Self::Ops(ops.parse()?)),
            Some(digits) if is("max-digits") => {
                let digits = digits.parse().ok().filter(|it| (1..=MAX_DIGITS as u8).contains(it));
                digits.map(Self::MaxDigits).ok_or(ParseRuleError::Digits)
            }
            _ => (Switch::ALL.iter().find_map(switch).filter(|_| value.is_none()))
                .ok_or_else(|| ParseRuleError::Unknown(text.trim().chars().take(40).collect())),
        }
    }
}
