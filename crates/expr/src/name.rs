//! Enums that users choose by name.

/// A name that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown name {given:?}: choose from {}", choices.join(", "))]
pub struct UnknownName {
    /// The name as it was given.
    pub given: String,
    /// The names that would have been understood.
    pub choices: &'static [&'static str],
}

/// Gives a fieldless enum `ALL`, `NAMES`, `name`, `Display` and a `FromStr` that ignores case.
#[doc(hidden)]
#[macro_export]
macro_rules! named_enum {
    ($type:ident { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// Every choice.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            /// The name of every choice.
            pub const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name that users type and files hold.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl ::std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> ::std::result::Result<Self, $crate::UnknownName> {
                let found = Self::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(name));
                let unknown = || $crate::UnknownName { given: name.to_owned(), choices: Self::NAMES };
                found.copied().ok_or_else(unknown)
            }
        }
    };
}
