//! Finding the one answer in what the assistant wrote.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr_iter, memchr3, memrchr, memrchr_iter};
use serde::Deserialize;
use serde_json::Value;

use super::label::last_label;
use super::lines::{lines, passage_at, passages};
use super::sentence::Line;
use super::tokens::is_blank;
use super::{after, is_plain, offset};

/// The one piece of a reply that is judged.
pub struct Candidate<'a> {
    pub text: Cow<'a, str>,
    /// What a box says that the calculation makes.
    pub result: Option<Cow<'a, str>>,
    /// Whether tags, a box or a label set it apart.
    pub is_marked: bool,
}

impl<'a> Candidate<'a> {
    /// The answer in `text`: in the last block, a JSON field; in that, the last box, else the last
    /// label, else the last line that puts something forward.
    #[inline]
    pub fn find(text: &'a str) -> Self {
        let block = answer_block(text);
        let found = Self::within(block.unwrap_or(text));
        Self { is_marked: found.is_marked || block.is_some(), ..found }
    }

    /// The answer in a `reply` that is just a calculation, bare or in tags. It needs no search.
    #[inline]
    pub fn of_short(reply: &'a str) -> Option<Self> {
        let tagged = reply.strip_prefix("<answer>").and_then(|it| it.strip_suffix("</answer>"));
        match tagged {
            Some(inside) if is_plain(inside) && !is_blank(inside) => {
                Some(Self::bare(inside.trim_ascii()).marked())
            }
            _ => is_plain(reply).then(|| Self::bare(reply)),
        }
    }

    /// The answer in the closed block or box that ends `text`.
    pub fn at_end(text: &'a str) -> Option<Self> {
        let ends_text = |end: usize| lines(&text[end..]).all(is_blank);
        match (blocks(text).0, last_box(text)) {
            (Some(block), _) if ends_text(block.end) => Some(Self::within(&text[block]).marked()),
            (_, Some(inside)) if ends_text(inside.end + 1) => Some(Self::boxed(text, inside)),
            _ => None,
        }
    }

    #[inline]
    fn within(text: &'a str) -> Self {
        let text = text.trim_ascii();
        // One pass over a short line is quicker than the searches that would find nothing in it.
        if is_plain(text) {
            return Self::bare(text);
        }
        match json_answer(text) {
            Some(field) => Candidate::in_prose(&field).marked().into_owned(),
            None => Self::in_prose(text),
        }
    }

    fn in_prose(text: &'a str) -> Self {
        if let Some(inside) = last_box(text) {
            return Self::boxed(text, inside);
        }
        if let Some(label) = last_label(text) {
            return Self::bare(labelled(text, label.start, label.end)).marked();
        }
        // The third byte begins the line breaks of Unicode.
        if memchr3(b'\n', b'\r', 0xe2, text.as_bytes()).is_none() {
            return Self::bare(text);
        }
        let last = lines(text).rfind(|line| Line::new(line).concludes());
        let last = last.or_else(|| lines(text).rfind(|line| !is_blank(line)));
        Self::bare(last.map_or("", |line| passage_at(text, offset(text, line))))
    }

    /// A box that holds only a number stands for the calculation on its line, if there is one.
    fn boxed(text: &'a str, inside: Range<usize>) -> Self {
        let content = &text[inside.clone()];
        let digits =
            content.as_bytes().split(|byte| !byte.is_ascii_digit()).filter(|it| !it.is_empty());
        let number = (digits.take(3).count() < 3).then(|| Line::new(content));
        if let Some(number) = number.filter(Line::is_result) {
            let passage = passage_at(text, inside.start);
            // A fraction is a result only after `=`, as it may be a division of two cards.
            let before = text[..inside.start]
                .trim_end_matches(|it: char| it.is_alphabetic() || r" {\$".contains(it));
            if (!number.calculates() || before.ends_with('=')) && Line::new(passage).calculates() {
                return Self { result: Some(content.into()), ..Self::bare(passage).marked() };
            }
        }
        Self::bare(content).marked()
    }

    /// All of `text`.
    #[inline]
    pub fn bare(text: &'a str) -> Self {
        Self { text: text.into(), result: None, is_marked: false }
    }

    fn marked(self) -> Self {
        Self { is_marked: true, ..self }
    }

    fn into_owned(self) -> Candidate<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        Candidate { text: own(self.text), result: self.result.map(own), is_marked: self.is_marked }
    }
}

/// What follows a label: the rest of its line, or else the first line that is more than words.
fn labelled(text: &str, start: usize, end: usize) -> &str {
    let rest = text[end..].trim_ascii_start();
    let has_markup = text[start..end].contains(['*', '{', '[', '【']);
    if !has_markup && is_plain(rest) {
        return rest;
    }
    let mut following = passages(&text[end..]).peekable();
    let Some(&first) = following.peek() else { return "" };
    let (from, to) = (offset(text, first), offset(text, first) + first.len());
    if from == end && !first.trim_end().ends_with([':', '：']) {
        return if has_markup { &text[start..to] } else { first };
    }
    let states = |line: Line| line.concludes() || line.is_result();
    following.find(|passage| states(Line::new(passage))).unwrap_or(first)
}

/// The inside of the last `<answer>` block that is not empty.
///
/// Generation often stops at the closing tag, so a block may be unclosed if no other is whole.
#[inline]
pub fn answer_block(text: &str) -> Option<&str> {
    match blocks(text) {
        (Some(whole), _) => Some(&text[whole]),
        (None, unclosed) => unclosed.map(|start| &text[start..]),
    }
}

/// The inside of the last closed block, and the start of one that is left open.
#[inline]
fn blocks(text: &str) -> (Option<Range<usize>>, Option<usize>) {
    let (mut whole, mut start) = (None, None);
    for place in memchr_iter(b'<', text.as_bytes()) {
        if let Some(rest) = after(&text[place..], "<answer>") {
            start = Some(text.len() - rest.len());
        } else if after(&text[place..], "</answer>").is_some() {
            let inside = start.take().map(|start| start..place);
            whole = inside.filter(|inside| !is_blank(&text[inside.clone()])).or(whole);
        }
    }
    (whole, start)
}

/// The inside of the last `\boxed{}` that is closed and not empty.
fn last_box(text: &str) -> Option<Range<usize>> {
    let mut end = text.len();
    memrchr_iter(b'\\', text.as_bytes()).find_map(|start| {
        let opened = text[start..end].strip_prefix(r"\boxed")?.trim_start().strip_prefix('{')?;
        // A box that holds an unclosed one is unclosed too, so no text is searched twice.
        end = start;
        let mut depth = 1;
        let length = opened.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        })?;
        let from = offset(text, opened);
        (!is_blank(&opened[..length])).then_some(from..from + length)
    })
}

/// The fields of a JSON reply that may hold the answer.
#[derive(Deserialize)]
struct Fields {
    #[serde(alias = "Answer", alias = "final_answer")]
    answer: Option<Value>,
    #[serde(alias = "Formula")]
    formula: Option<Value>,
    #[serde(alias = "Expression")]
    expression: Option<Value>,
}

/// If `text` ends in a JSON object, its answer. A field with only the result yields to the next.
fn json_answer(text: &str) -> Option<String> {
    let end = memrchr(b'}', text.as_bytes())? + 1;
    let begins_object = |&start: &usize| text[start + 1..].trim_ascii_start().starts_with('"');
    let start = memchr_iter(b'{', &text.as_bytes()[..end]).find(begins_object)?;
    let Fields { answer, formula, expression } = serde_json::from_str(&text[start..end]).ok()?;
    let fields = [answer, formula, expression].into_iter().flatten().map(|field| match field {
        Value::String(text) => text,
        other => other.to_string(),
    });
    let field =
        fields.reduce(|first, next| if Line::new(&first).is_result() { next } else { first });
    let is_whole_reply = || lines(&text[..start]).all(is_blank);
    let field = field.or_else(|| is_whole_reply().then(String::new));
    field.filter(|_| !lines(&text[end..]).any(|line| Line::new(line).concludes()))
}
