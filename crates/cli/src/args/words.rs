//! Negative numbers on the command line.

use std::ffi::OsString;

/// The value of these flags is taken as it is.
const VERBATIM: [&str; 8] =
    ["--prompt", "-i", "--input", "-o", "--output", "--exclude", "--answer", "--title"];

/// Puts a space before words such as `-1/2` and `-5..5`, which clap would take for flags.
pub fn protect_negative_numbers(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut protected: Vec<OsString> = Vec::new();
    for word in words {
        let is_number = matches!(word.as_encoded_bytes(), [b'-', b'0'..=b'9' | b'.', ..]);
        let is_verbatim = protected.last().is_some_and(|it| VERBATIM.iter().any(|flag| it == flag));
        protected.push(match is_number && !is_verbatim {
            true => [" ".into(), word].into_iter().collect(),
            false => word,
        });
    }
    protected
}
