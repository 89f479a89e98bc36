//! What a newcomer types: no command, or a guess at one.

use std::ffi::OsString;

use clap::Subcommand;

use super::Command;

/// Makes `make24 3 3 8 8` short for `make24 solve 3 3 8 8`.
pub(super) fn with_default_command(mut words: Vec<OsString>) -> Vec<OsString> {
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

/// What was probably meant by a command line that could not be parsed.
pub(super) fn tip(words: &[OsString]) -> Option<String> {
    let words: Vec<_> = words.iter().skip(1).map(|word| word.to_string_lossy()).collect();
    let (command, rest) = words.split_first()?;
    let is_card = |word: &str| make24_expr::read_card(word, Default::default()).is_ok();
    let cards: Vec<&str> = rest.iter().map(|it| it.trim()).take_while(|it| is_card(it)).collect();
    let (after, has) = (&rest[cards.len()..], |flag: &str| rest.iter().any(|it| it == flag));
    let cards = if cards.is_empty() { "3 3 8 8".into() } else { cards.join(" ") };
    Some(match (command.as_ref(), after.first()) {
        ("worksheet" | "worksheets" | "sheet" | "print", _) => {
            "for a worksheet, run: make24 generate --output sheet.html".into()
        }
        ("rate" | "difficulty", _) => format!("for a rating, run: make24 {cards} --rate"),
        ("check", Some(answer)) if !answer.starts_with("--") && !has("--answer") && !has("-a") => {
            format!(
                "the answer needs its flag: make24 check {cards} --answer '{}'",
                answer.trim().replace('\'', r"'\''")
            )
        }
        ("solve", _) if has("--hint") => format!("for a hint, run: make24 hint {cards}"),
        ("solve", _) if has("--check") || has("--answer") => {
            format!("to check an answer, run: make24 check {cards} --answer 'YOUR EXPRESSION'")
        }
        _ => return None,
    })
}
