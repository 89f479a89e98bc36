//! The two things about the command line that clap cannot be told.

use std::ffi::OsString;

use clap::Subcommand;

use crate::commands::Command;

/// The value of these flags is taken as it is.
const VERBATIM: [&str; 7] = ["-i", "--input", "-o", "--output", "--exclude", "--answer", "--title"];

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

/// Makes `make24 3 3 8 8` short for `make24 solve 3 3 8 8`.
pub(crate) fn with_default_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let Some(first) = words.get(1).map(|word| word.to_string_lossy()) else { return words };
    // A word that cannot be cards is a mistyped command, for which clap suggests the right one.
    let is_word = first.len() > 2
        && first.bytes().all(|byte| byte.is_ascii_lowercase())
        && !first.bytes().all(|byte| b"ajqkt".contains(&byte));
    let is_general = ["-h", "--help", "-V", "--version"].contains(&&*first);
    if !is_word && !is_general && !Command::has_subcommand(&first) {
        words.insert(1, "solve".into());
    }
    words
}
