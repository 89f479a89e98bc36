//! The Markdown, LaTeX, tags and punctuation around an expression.

use super::prose::has_digit;

/// Tracks the runs of `*` that were dropped as Markdown. They must pair up, or else one of them
/// was a multiplication without an operand.
#[derive(Default)]
pub(super) struct Emphasis {
    /// The lengths of the runs, combined so that equal ones cancel.
    open: usize,
}

impl Emphasis {
    pub fn is_closed(&self) -> bool {
        self.open == 0
    }

    /// `text` without the markup and the punctuation at its two ends.
    #[inline]
    pub fn trim<'a>(&mut self, text: &'a str) -> &'a str {
        let text = text.trim_ascii();
        match text.as_bytes() {
            [b'0'..=b'9' | b'(', .., b'0'..=b'9' | b')'] if !text.ends_with(r"\)") => text,
            _ => self.trim_marks(text),
        }
    }

    fn trim_marks<'a>(&mut self, text: &'a str) -> &'a str {
        let mut rest = text;
        while let Some(shorter) = without_opening_mark(rest) {
            rest = shorter;
        }
        self.pass(&text[..text.len() - rest.len()]);
        let opened = rest;
        while let Some(shorter) = without_closing_mark(rest) {
            rest = shorter;
        }
        self.pass(&opened[rest.len()..]);
        rest
    }

    /// Notes the runs in a text that is dropped.
    pub fn pass(&mut self, dropped: &str) {
        let runs = dropped.as_bytes().split(|&byte| byte != b'*');
        self.open = runs.fold(self.open, |open, run| open ^ run.len());
    }
}

fn is_mark(glyph: char) -> bool {
    glyph.is_whitespace()
        || matches!(glyph, '*' | '_' | '`' | '$' | '&' | '"' | '\'' | '‘'..='‟' | '✓' | '✔' | '✅')
        || matches!(glyph, '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}' | '🌀'..='🙏')
}

fn without_opening_mark(text: &str) -> Option<&str> {
    if text.starts_with(|glyph: char| glyph.is_ascii_digit() || glyph == '(') {
        return None;
    }
    text.strip_prefix(is_mark)
        .or_else(|| [r"\(", r"\[", r"\\(", r"\\["].iter().find_map(|it| text.strip_prefix(it)))
        .or_else(|| {
            let end = text.bytes().take(LONGEST_TAG).position(|it| matches!(it, b'>' | b'}'))?;
            is_tag(&text[..=end]).then(|| &text[end + 1..])
        })
}

fn without_closing_mark(text: &str) -> Option<&str> {
    const MARKS: [&str; 5] = [r"\)", r"\]", r"\", r"\checkmark", " which"];
    if text.ends_with(|glyph: char| glyph.is_ascii_digit()) {
        return None;
    }
    text.strip_suffix(|it| is_mark(it) || matches!(it, '.' | ',' | ';' | '。' | '．' | '，' | '；'))
        .or_else(|| MARKS.iter().find_map(|mark| text.strip_suffix(mark)))
        .or_else(|| {
            let back =
                text.bytes().rev().take(LONGEST_TAG).position(|it| matches!(it, b'<' | b'\\'))?;
            let (before, tag) = text.split_at(text.len() - back - 1);
            is_tag(tag).then_some(before)
        })
}

const LONGEST_TAG: usize = 40;

/// Whether `text` is one HTML tag, a token such as `<|eot_id|>`, or the edge of a LaTeX environment.
fn is_tag(text: &str) -> bool {
    let between = |start, end| text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    let name =
        between("<", '>').or_else(|| between(r"\begin{", '}')).or_else(|| between(r"\end{", '}'));
    name.is_some_and(|name| {
        name.contains(char::is_alphabetic) && !name.contains([' ', '+']) && !has_digit(name)
    })
}

/// Whether a line is empty or only markup, such as a code fence, a rule or `\]`.
pub(super) fn is_blank(line: &str) -> bool {
    if line.contains(|glyph: char| glyph.is_ascii_digit()) {
        return false;
    }
    let rest = Emphasis::default().trim(line);
    let is_rule = rest.len() >= 3 && rest.bytes().all(|byte| byte == b'-');
    let is_fence =
        || line.trim_start().starts_with("```") && rest.bytes().all(|it| it.is_ascii_lowercase());
    rest.is_empty() || is_rule || is_fence()
}

/// The inside of a whole equation in brackets, such as `[4 * 6 = 24]`.
pub(super) fn without_outer_brackets(line: &str) -> &str {
    let inside = [('(', ')'), ('[', ']'), ('<', '>')]
        .into_iter()
        .find_map(|(opening, closing)| line.trim().strip_prefix(opening)?.strip_suffix(closing));
    let ends_in_claim = |inside: &&str| {
        inside.trim_end_matches(|glyph: char| glyph.is_ascii_digit() || glyph == ' ').ends_with('=')
    };
    inside.filter(ends_in_claim).unwrap_or(line)
}
