//! The many characters that stand for one ASCII character.

use frac_core::Frac;

/// The ASCII digit, letter or sign that `glyph` is a form of, or else `glyph` itself.
#[inline]
pub(crate) fn plain(glyph: char) -> char {
    match glyph {
        '\0'..='\x7f' => glyph,
        '！'..='～' => char::from((glyph as u32 - '！' as u32) as u8 + b'!'),
        // Bold, double-struck and other mathematical digits, in runs of ten.
        '𝟎'..='𝟿' => char::from(((glyph as u32 - '𝟎' as u32) % 10) as u8 + b'0'),
        '−' | '‐'..='―' | '﹣' | '➖' => '-',
        '﹢' | '➕' => '+',
        '⁄' | '∕' => '/',
        '﹦' | '🟰' => '=',
        '、' => ',',
        _ => glyph,
    }
}

/// Whether `glyph` takes no room: a soft hyphen, a joiner, a direction mark, an emoji selector or
/// a byte order mark.
pub(crate) fn is_invisible(glyph: char) -> bool {
    matches!(
        glyph,
        '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{2066}'..='\u{2069}'
            | '\u{fe0e}'
            | '\u{fe0f}'
            | '\u{feff}'
    )
}

/// Whether `glyph` is the symbol of a suit.
pub(crate) fn is_suit(glyph: char) -> bool {
    matches!(glyph, '♠'..='♧')
}

/// Whether `glyph` is the initial of a suit.
pub(crate) fn is_suit_letter(glyph: char) -> bool {
    matches!(glyph.to_ascii_lowercase(), 'c' | 'd' | 'h' | 's')
}

/// The digit or the minus sign that `glyph` is the raised form of.
pub(crate) fn superscript(glyph: char) -> Option<char> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().zip("0123456789-".chars()).find(|it| it.0 == glyph).map(|it| it.1)
}

/// The value of a one-character fraction such as `½`.
pub(crate) fn fraction(glyph: char) -> Option<Frac> {
    const BY_DENOMINATOR: [&str; 9] = ["½", "⅓⅔", "¼ ¾", "⅕⅖⅗⅘", "⅙   ⅚", "⅐", "⅛ ⅜ ⅝ ⅞", "⅑", "⅒"];
    (2..).zip(BY_DENOMINATOR).find_map(|(denominator, row)| {
        let (numerator, _) = (1..).zip(row.chars()).find(|&(_, it)| it == glyph && it != ' ')?;
        Frac::new(numerator, denominator)
    })
}
