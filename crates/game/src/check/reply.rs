//! Finding the one answer in a reply. Each search passes over the text once.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr_iter, memrchr_iter, memrchr2_iter};

use super::markup::is_blank;

/// `reply` without its `<think>` blocks.
///
/// A block that is never closed runs to the end. One that was never opened began in the prompt.
#[inline]
pub(super) fn without_thinking(reply: &str) -> Cow<'_, str> {
    let (mut visible, mut from) = (Cow::Borrowed(""), Some(0));
    for tag in tags(reply, &["think", "thinking"]) {
        match (from, tag.closes) {
            (Some(start), false) => {
                append(&mut visible, &reply[start..tag.span.start]);
                from = None;
            }
            (Some(_), true) => (visible, from) = (Cow::Borrowed(""), Some(tag.span.end)),
            (None, true) => from = Some(tag.span.end),
            (None, false) => {}
        }
    }
    append(&mut visible, from.map_or("", |start| &reply[start..]));
    visible
}

#[inline]
fn append<'a>(visible: &mut Cow<'a, str>, piece: &'a str) {
    if visible.is_empty() {
        *visible = Cow::Borrowed(piece);
    } else {
        // The line break keeps the pieces from joining into something that was never written.
        visible.to_mut().extend(["\n", piece]);
    }
}

/// The one piece of `text` that is judged.
#[inline]
pub(super) fn candidate(text: &str) -> &str {
    let text = answer_block(text).trim_ascii();
    // One pass over a short line is quicker than the three searches that would find nothing in it.
    if text.len() < 100 && is_plain(text) {
        return text;
    }
    let last_line = || lines(text).rfind(|line| !is_blank(line));
    last_box(text).or_else(|| last_answer_line(text)).or_else(last_line).unwrap_or_default()
}

/// Whether `text` holds only digits, spaces and common signs, and so no words, tags or LaTeX.
#[inline]
fn is_plain(text: &str) -> bool {
    // The other characters that these bytes can spell are no markup either.
    let is_sign = |byte| "=×÷−".bytes().fold(false, |any, sign| any | (sign == byte));
    // Without an early exit the test is vectorised.
    text.bytes().fold(true, |all, byte| all & (matches!(byte, b' '..=b'9') | is_sign(byte)))
}

/// The inside of the last `<answer>` block, or all of `text` if there is none.
///
/// Generation often stops at the closing tag, so a block may be unclosed if no other is whole.
pub(super) fn answer_block(text: &str) -> &str {
    let (mut start, mut whole) = (None, None);
    for tag in tags(text, &["answer"]) {
        match tag.closes {
            true => whole = start.take().map(|start| &text[start..tag.span.start]).or(whole),
            false => start = Some(tag.span.end),
        }
    }
    whole.unwrap_or(&text[start.unwrap_or(0)..])
}

pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['\n', '\r', '\u{2028}', '\u{2029}'])
}

struct Tag {
    span: Range<usize>,
    closes: bool,
}

/// The opening and closing tags with any of these names, in either case.
#[inline]
fn tags(text: &str, names: &[&str]) -> impl Iterator<Item = Tag> {
    memchr_iter(b'<', text.as_bytes()).filter_map(move |start| {
        let closes = text[start + 1..].starts_with('/');
        let name_start = start + 1 + usize::from(closes);
        names.iter().find_map(|name| {
            let (found, after) = text[name_start..].split_at_checked(name.len())?;
            let span = start..name_start + name.len() + 1;
            (after.starts_with('>') && found.eq_ignore_ascii_case(name))
                .then_some(Tag { span, closes })
        })
    })
}

/// The inside of the last `\boxed{}` that is closed.
fn last_box(text: &str) -> Option<&str> {
    let mut end = text.len();
    memrchr_iter(b'\\', text.as_bytes()).find_map(|start| {
        let opened = text[start..end].strip_prefix(r"\boxed")?.trim_start().strip_prefix('{')?;
        // A box that holds an unclosed one is unclosed too, so no text is searched twice.
        end = start;
        let (inside, _) = split_at_closing_brace(opened)?;
        Some(without_style(inside.trim()))
    })
}

/// The inside of a `\text{}` or the like that encloses all of `text`.
fn without_style(text: &str) -> &str {
    let styles = [r"\text{", r"\textbf{", r"\mathbf{", r"\mathrm{"];
    let opened = styles.iter().find_map(|style| text.strip_prefix(style));
    match opened.and_then(split_at_closing_brace) {
        Some((inside, "")) => inside,
        _ => text,
    }
}

fn split_at_closing_brace(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}

/// The last line that is labelled `Answer:`, or the line after a label that stands alone.
pub(super) fn last_answer_line(text: &str) -> Option<&str> {
    // The second byte is the last of a full-width colon.
    memrchr2_iter(b':', 0x9a, text.as_bytes()).find_map(|place| {
        let (before, after) = text.split_at_checked(place + 1)?;
        let start = label_start(before.strip_suffix([':', '：'])?)?;
        let mut following = lines(after);
        let rest = following.next().unwrap_or_default();
        match is_blank(rest) {
            true => Some(following.find(|line| !is_blank(line)).unwrap_or_default()),
            false => Some(&text[start..before.len() + rest.len()]),
        }
    })
}

/// Where the label begins, if `text` ends in `Answer` or `**Final answer**` as a sentence of its
/// own. `Let me check the answer` is no label.
fn label_start(text: &str) -> Option<usize> {
    const QUALIFIERS: [&str; 9] =
        ["final", "the", "my", "correct", "so", "so,", "therefore,", "最终", "正确"];
    const MARKS: [char; 4] = [' ', '\t', '*', '_'];
    fn without<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
        let text = text.trim_end_matches(MARKS);
        words.iter().find_map(|word| {
            let (before, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
            end.eq_ignore_ascii_case(word).then_some(before)
        })
    }
    let mut before = without(text, &["answer", "answer is", "答案", "答案是"])?;
    while let Some(shorter) = without(before, &QUALIFIERS) {
        before = shorter;
    }
    let before = before.trim_end_matches(MARKS);
    // The brace of `\textbf{Answer:}` is kept, so that its partner is known for markup.
    (!before.ends_with(char::is_alphabetic)).then(|| before.trim_end_matches('{').len())
}
