//! The languages in which the game speaks to a player.

/// A language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

make24_expr::named_enum!(Language { English => "en", Chinese => "zh" });
