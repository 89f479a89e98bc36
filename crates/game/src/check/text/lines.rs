//! Lines, and the lines that continue them.

use super::offset;
use super::tokens::is_blank;

const BREAKS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(BREAKS).filter(|line| !line.is_empty())
}

/// Each line that is more than markup, together with the lines that continue it.
pub fn passages(text: &str) -> impl Iterator<Item = &str> {
    let mut lines = lines(text).filter(|line| !is_blank(line)).peekable();
    std::iter::from_fn(move || {
        let first = lines.next()?;
        let mut last = first;
        while let Some(next) = lines.next_if(|next| continues(last, next)) {
            last = next;
        }
        Some(&text[offset(text, first)..offset(text, last) + last.len()])
    })
}

/// The passage that holds the byte at `place`.
pub(super) fn passage_at(text: &str, place: usize) -> &str {
    let mut start = place - text[..place].rsplit(BREAKS).next().map_or(0, str::len);
    for line in lines(&text[..start]).rev().filter(|line| !is_blank(line)) {
        if !continues(line, &text[start..]) {
            break;
        }
        start = offset(text, line);
    }
    passages(&text[start..]).next().unwrap_or_default()
}

/// Whether an equals sign stands between the two lines.
fn continues(line: &str, next: &str) -> bool {
    let is_mark = |glyph| matches!(glyph, ' ' | '\t' | '\u{3000}' | '&' | '$' | '*' | '`' | '\\');
    let next = next.trim_start_matches(|glyph| is_mark(glyph) || matches!(glyph, '[' | '('));
    next.strip_prefix(['=', '＝']).is_some_and(|rest| !rest.starts_with(['>', '=']))
        || line.trim_end_matches(is_mark).ends_with(['=', '＝'])
}
