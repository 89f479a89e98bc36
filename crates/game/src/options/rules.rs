//! The rule options, which are the same on every call.

use frac_core::Frac;
use make24_solver::{Rules, Switch};
use smallvec::SmallVec;

use super::{Flag, Given, OptionProblem, OptionValue, Options, Setting};
use crate::Ruleset;
use crate::ruleset::{Change, FACES};

/// The rules as a user gives them. They override those that a row or a file states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleOptions {
    /// The number to make, where a hand brings none of its own.
    pub target: Option<Frac>,
    /// It replaces the stated rules as a whole.
    base: Option<Ruleset>,
    /// Of two that touch one rule, the later counts.
    changes: SmallVec<[Change; 2]>,
}

impl RuleOptions {
    /// The rules in force, where a row or a file has `stated` these.
    #[inline]
    pub fn over(&self, stated: Option<Ruleset>) -> Ruleset {
        self.base.or(stated).unwrap_or_default().changed(self.changes.iter().copied())
    }

    /// Whether stated rules play no part.
    pub(crate) fn replaces_rules(&self) -> bool {
        self.base.is_some()
    }

    fn change(&mut self, word: &str) -> Result<(), OptionProblem> {
        self.changes.push(word.parse().map_err(|it| OptionProblem::Value(format!("{it}")))?);
        Ok(())
    }
}

impl Ruleset {
    /// Reads the text form, or a map of rule options.
    pub(crate) fn given(value: &Given) -> Result<Self, OptionProblem> {
        let Given::Map(fields) = value else { return value.parse() };
        let mut options = RuleOptions::default();
        for (name, value) in fields {
            let unknown = || Err(OptionProblem::Value(format!("there is no rule named {name:?}")));
            options.offer("", name, value).filter(|_| name != "target").unwrap_or_else(unknown)?;
        }
        Ok(options.over(None))
    }
}

impl<T: Into<Ruleset>> From<T> for RuleOptions {
    fn from(rules: T) -> Self {
        Self { base: Some(rules.into()), ..Self::default() }
    }
}

impl Options for RuleOptions {}

impl Setting for RuleOptions {
    fn offer(&mut self, _: &str, name: &str, value: &Given) -> Option<Result<(), OptionProblem>> {
        let mut pairs = Switch::ALL.iter().map(|it| it.names).chain([FACES]);
        let pair = pairs.find(|pair| pair.contains(&name));
        Some(match (name, pair) {
            ("rules" | "target" | "ops" | "max-digits", _) | (_, Some(_))
                if *value == Given::Null =>
            {
                Ok(())
            }
            ("rules", _) => Ruleset::given(value).map(|rules| self.base = Some(rules)),
            ("target", _) => Frac::read(value).map(|target| self.target = Some(target)),
            ("ops" | "max-digits", _) => {
                value.text().and_then(|it| self.change(&format!("{name}={it}")))
            }
            (_, Some(pair)) => bool::read(value)
                .and_then(|on| self.change(pair[usize::from(on != (name == pair[0]))])),
            (_, None) => return None,
        })
    }

    fn describe(_: Flag, flags: &mut Vec<Flag>) {
        let mut add = |name, value_name, help, is_minor| {
            flags.push(Flag { is_minor, ..Flag::new(name, help, "Rules", value_name) });
        };
        let presets = "The game to play: classic, whole, make10, krypto or countdown, perhaps with \
            differences, as in whole,ops=+-; the other rule flags override it [default: a row's own, \
            else classic]";
        add("rules", "RULES", presets, false);
        add("target", "NUMBER", "The number to make [default: the preset's, 24]", false);
        add("ops", "OPS", "Which of + - * / may be used [default: +-*/]", false);
        for switch in Switch::ALL {
            for side in 0..2 {
                add(
                    switch.names[side],
                    "",
                    switch.help[side],
                    switch.is_on(Rules::CLASSIC) == (side == 0),
                );
            }
        }
        let digits =
            "With powers or factorials, the most digits in a step, up to 100 [default: 18]";
        add("max-digits", "N", digits, false);
        add(FACES[0], "", "J, Q and K are worth 10, not 11, 12 and 13", false);
        add(FACES[1], "", "J, Q and K are worth 11, 12 and 13", true);
    }
}
