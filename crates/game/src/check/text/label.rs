//! Labels such as `Answer:`, `**Final Answer**`, `【答案】` and `####`.

use memchr::{memrchr, memrchr3_iter};

use super::lines::lines;
use super::{Line, after, before};

const NAMES: [&str; 4] = ["answer", "答案", "答え", "答"];
const QUALIFIERS: [&str; 15] = [
    "final",
    "the",
    "my",
    "correct",
    "so",
    "thus",
    "therefore",
    "最终",
    "最終",
    "最后",
    "正确",
    "正確",
    "参考",
    "所以",
    "因此",
];
const MARKS: [char; 5] = [' ', '\t', '*', '_', '"'];

/// A label, by its place in a text.
pub(super) struct Label {
    /// Where it begins, with the markup that may be closed only after the answer.
    pub start: usize,
    pub end: usize,
}

/// The last label in `text`.
pub(super) fn last_label(text: &str) -> Option<Label> {
    let named = names(text).find_map(|(start, end)| label_around(text, start, end));
    let from = named.as_ref().map_or(0, |label| label.end);
    hashes(&text[from..]).map(|end| Label { start: from + end, end: from + end }).or(named)
}

/// Whether `text` holds a word for the answer, as a label or a tag does, or begins a box.
pub fn marks_answer(text: &str) -> bool {
    names(text).next().is_some() || text.contains(r"\boxed") || text.trim_end().ends_with("####")
}

/// Where each word for the answer begins and ends, from the last to the first.
fn names(text: &str) -> impl Iterator<Item = (usize, usize)> {
    // The rarest letter of `answer`, and the middle byte of `答`.
    memrchr3_iter(b'w', b'W', 0xad, text.as_bytes()).filter_map(move |found| {
        let start = found.checked_sub(if text.is_char_boundary(found) { 3 } else { 1 })?;
        let name =
            NAMES.iter().find(|name| text.get(start..).and_then(|it| after(it, name)).is_some())?;
        Some((start, start + name.len()))
    })
}

/// A label begins a sentence, and ends in a colon or is a heading. `Let me check the answer:` and
/// `The answer is` are none.
fn label_around(text: &str, start: usize, end: usize) -> Option<Label> {
    let mut head = text[..start].trim_end_matches(MARKS);
    while let Some(shorter) =
        QUALIFIERS.iter().find_map(|it| before(head.trim_end_matches([',', '，']), it))
    {
        head = shorter.trim_end_matches(MARKS);
    }
    if head.ends_with(char::is_alphabetic) {
        return None;
    }
    let tail = &text[end..];
    let tail =
        [" is", "是", "为", "為", "は"].iter().find_map(|verb| after(tail, verb)).unwrap_or(tail);
    let begins_line = || {
        let markup = head.strip_suffix(r"\textbf{").unwrap_or(head);
        let line = markup.trim_end_matches(|it: char| it != '\n' && !it.is_alphanumeric());
        line.is_empty() || line.ends_with('\n')
    };
    let rest = tail.trim_start_matches(MARKS);
    let is_heading = || tail.starts_with("**") || rest.starts_with(['\n', '\r', '}', ']']);
    let rest = rest
        .strip_prefix([':', '：', '】'])
        .or_else(|| (is_heading() && begins_line()).then_some(rest))?;
    Some(Label {
        start: head.trim_end_matches(['{', '[', '【']).len(),
        end: text.len() - rest.len(),
    })
}

/// Where the last `####` ends, unless it begins a Markdown heading.
fn hashes(text: &str) -> Option<usize> {
    let end = memrchr(b'#', text.as_bytes())? + 1;
    let rest = text[..end].ends_with("####").then(|| text[end..].trim_start_matches(MARKS))?;
    let line = Line::new(lines(rest).next()?);
    let is_numbered = rest.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(". ");
    let is_answer = match rest.starts_with(char::is_alphabetic) {
        true => line.concludes() && !line.calculates(),
        false => !is_numbered && (line.concludes() || line.is_result()),
    };
    is_answer.then_some(end)
}
