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

impl Language {
    /// The one of two wordings that is in this language.
    #[inline]
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}
