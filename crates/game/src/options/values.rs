//! How each type of option is read.

use std::time::Duration;

use frac_core::Frac;
use make24_expr::{Distinct, Notation};
use make24_solver::Engine;

use super::{Flag, Given, OptionProblem, Setting};
use crate::{Datum, Detail, HintLevel, Language, Level, Split, Targets};

/// A type that one option can have.
pub trait OptionValue: Sized {
    /// The values that it may have, if there are few.
    const CHOICES: &'static [&'static str] = &[];

    /// Reads a value that is not null.
    fn read(value: &Given) -> Result<Self, OptionProblem>;
}

impl<T: OptionValue> Setting for T {
    fn offer(&mut self, own: &str, name: &str, value: &Given) -> Option<Result<(), OptionProblem>> {
        let is_own = own.bytes().map(|it| if it == b'_' { b'-' } else { it }).eq(name.bytes());
        is_own.then(|| match value {
            Given::Null => Ok(()),
            value => T::read(value).map(|value| *self = value),
        })
    }

    fn describe(own: Flag, flags: &mut Vec<Flag>) {
        // An option of a call comes before one of the same name in a group that it holds.
        if flags.iter().all(|flag| flag.name != own.name) {
            flags.push(Flag { choices: T::CHOICES, ..own });
        }
    }
}

/// An option that is on, off or left to its default. `no-NAME` is its opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toggle(pub Option<bool>);

impl Setting for Toggle {
    fn offer(&mut self, own: &str, name: &str, value: &Given) -> Option<Result<(), OptionProblem>> {
        let (opposite, mut given) = (name.strip_prefix("no-"), None::<bool>);
        let taken = given.offer(own, opposite.unwrap_or(name), value);
        self.0 = given.map(|on| on == opposite.is_none()).or(self.0);
        taken
    }

    fn describe(own: Flag, flags: &mut Vec<Flag>) {
        let name = format!("no-{}", own.name);
        flags.extend([own.clone(), Flag { name, help: "The opposite", is_minor: true, ..own }]);
    }
}

/// An option that only a program sets, so it is no flag.
#[derive(Clone, Debug, Default)]
pub struct Internal<T>(pub T);

impl<T> Setting for Internal<T> {
    fn offer(&mut self, _: &str, _: &str, _: &Given) -> Option<Result<(), OptionProblem>> {
        None
    }

    fn describe(_: Flag, _: &mut Vec<Flag>) {}
}

impl<T: OptionValue> OptionValue for Option<T> {
    const CHOICES: &'static [&'static str] = T::CHOICES;

    fn read(value: &Given) -> Result<Self, OptionProblem> {
        T::read(value).map(Some)
    }
}

impl<T: OptionValue> OptionValue for Vec<T> {
    fn read(value: &Given) -> Result<Self, OptionProblem> {
        value.text()?.split_terminator(',').map(|it| T::read(&Given::Text(it.into()))).collect()
    }
}

impl OptionValue for bool {
    fn read(value: &Given) -> Result<Self, OptionProblem> {
        match value {
            Given::Bool(flag) => Ok(*flag),
            _ => Err(OptionProblem::Type("true or false")),
        }
    }
}

impl OptionValue for u64 {
    fn read(value: &Given) -> Result<Self, OptionProblem> {
        value.text()?.parse().or(Err(invalid("expected a whole number from 0 to 2^64 - 1")))
    }
}

impl OptionValue for usize {
    fn read(value: &Given) -> Result<Self, OptionProblem> {
        u64::read(value).map(|count| count.try_into().unwrap_or(usize::MAX))
    }
}

impl OptionValue for Frac {
    fn read(value: &Given) -> Result<Self, OptionProblem> {
        value.text()?.number(None).map_err(|error| OptionProblem::Value(error.to_string()))
    }
}

/// A time is a number of seconds.
impl OptionValue for Duration {
    fn read(value: &Given) -> Result<Self, OptionProblem> {
        match value.text()?.trim_end_matches('s').parse::<f64>() {
            Ok(seconds) if seconds > 0.0 => {
                Ok(Self::try_from_secs_f64(seconds).unwrap_or(Self::MAX))
            }
            _ => Err(invalid("expected a number of seconds above 0, such as 10 or 0.5, or inf")),
        }
    }
}

/// The only option that is a float is a share, such as `0.1`, `1/10` or `10%`.
impl OptionValue for f64 {
    fn read(value: &Given) -> Result<Self, OptionProblem> {
        let text = value.text()?;
        let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
        let share = number.number(None).ok().map(|number| number.to_f64() / whole);
        (share.filter(|it| (0.0..=1.0).contains(it)))
            .ok_or(invalid("expected a share from 0 to 1, such as 0.1 or 10%"))
    }
}

fn invalid(reason: &str) -> OptionProblem {
    OptionProblem::Value(reason.to_owned())
}

/// Makes types options, to be read by their `FromStr`. A `named` one lists its `NAMES`.
#[doc(hidden)]
#[macro_export]
macro_rules! option_values {
    (named $($type:ty),+) => { $($crate::option_values!($type => <$type>::NAMES);)+ };
    ($type:ty $(=> $choices:expr)?) => {
        impl $crate::plumbing::OptionValue for $type {
            $(const CHOICES: &'static [&'static str] = $choices;)?

            fn read(value: &$crate::plumbing::Given) -> Result<Self, $crate::OptionProblem> {
                value.parse()
            }
        }
    };
}

option_values!(named Detail, Distinct, Engine, HintLevel, Language, Level, Notation, Split);
option_values!(String);
option_values!(Targets);
