//! The options of a call, declared once. Flags, Python's keywords and JavaScript's options are all
//! made from that declaration, so no front end can add, lose or reinterpret one.

mod given;
mod rules;
mod values;

use serde::Deserialize;
use serde::de::{Deserializer, Error};

pub use given::Given;
pub use rules::RuleOptions;
pub use values::{Internal, OptionValue, Toggle};

use crate::Datum;

/// The options of a call, or a group of them. All but [`RuleOptions`] can also be deserialised from
/// a map of them.
pub trait Options: Setting + Default {
    /// Sets the option with this name, as a flag or a keyword spells it. Null changes nothing.
    fn set(&mut self, name: &str, value: &impl Datum) -> Result<(), OptionError> {
        let fail = |problem| OptionError { name: name.to_owned(), problem };
        let value = Given::new(value).map_err(fail)?;
        self.offer("", &name.replace('_', "-"), &value)
            .unwrap_or(Err(OptionProblem::Unknown))
            .map_err(fail)
    }

    /// What each option is called and means.
    fn flags() -> Vec<Flag> {
        let mut flags = Vec::new();
        Self::describe(Flag::default(), &mut flags);
        flags
    }
}

/// The description of one option.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Flag {
    /// Its name, with `-` between words.
    pub name: String,
    /// What it means.
    pub help: &'static str,
    /// The group that it is listed in.
    pub heading: &'static str,
    /// A word for its value. It is empty for an option that is only on or off.
    pub value_name: &'static str,
    /// The values that it may have, if there are few.
    pub choices: &'static [&'static str],
    /// Whether it only restates what holds in the classic game, or is the opposite of a [`Toggle`].
    pub is_minor: bool,
}

/// An option that cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {problem}")]
#[non_exhaustive]
pub struct OptionError {
    /// The option's name, as it was given.
    pub name: String,
    /// What is wrong.
    pub problem: OptionProblem,
}

/// What is wrong with an option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionProblem {
    /// The call has no such option.
    #[error("there is no such option")]
    Unknown,
    /// The value is not of this kind.
    #[error("expected {0}")]
    Type(&'static str),
    /// The value cannot be read, for this reason.
    #[error("{0}")]
    Value(String),
}

/// A field of some [`Options`]: one option, or a whole group.
pub trait Setting {
    /// Takes `value` if `name` is its `own`, or that of one of its members.
    fn offer(&mut self, own: &str, name: &str, value: &Given) -> Option<Result<(), OptionProblem>>;

    /// Lists its options. `own` is what its declaration says.
    fn describe(own: Flag, flags: &mut Vec<Flag>);
}

impl Flag {
    /// A flag from the parts of a declaration.
    #[doc(hidden)]
    pub fn new(
        name: &str,
        help: &'static str,
        heading: &'static str,
        value_name: &'static str,
    ) -> Self {
        Self {
            name: name.replace('_', "-"),
            help: help.trim(),
            heading,
            value_name,
            ..Self::default()
        }
    }
}

/// Reads options from a map.
pub fn deserialize<'de, T: Options, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut options = T::default();
    for (name, value) in &serde_json::Map::deserialize(deserializer)? {
        options.set(name, &value).map_err(D::Error::custom)?;
    }
    Ok(options)
}

/// Declares a struct of [`Options`]. A field's doc comment is the help of its flag, and `as "N"`
/// names its value. A field that is such a struct itself brings all its options along.
#[doc(hidden)]
#[macro_export]
macro_rules! options {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $type:ident in $heading:literal {
            $($(#[doc = $help:literal])+ $field:ident: $kind:ty $(as $value_name:literal)?,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default)]
        $visibility struct $type {
            $($(#[doc = $help])+ pub $field: $kind,)*
        }

        const _: () = {
            use $crate::Flag;
            use $crate::plumbing::{Given, Setting, serde};

            impl $crate::Options for $type {}

            impl Setting for $type {
                fn offer(&mut self, _: &str, name: &str, value: &Given) -> Option<Result<(), $crate::OptionProblem>> {
                    None$(.or_else(|| self.$field.offer(stringify!($field), name, value)))*
                }

                fn describe(_: Flag, flags: &mut Vec<Flag>) {
                    $(<$kind>::describe(
                        Flag::new(stringify!($field), concat!($($help),+), $heading, concat!($($value_name)?)),
                        flags,
                    );)*
                }
            }

            impl<'de> serde::Deserialize<'de> for $type {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    $crate::plumbing::deserialize(deserializer)
                }
            }
        };
    };
}
