//! The words and markup around an expression on its line.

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
    fn pass(&mut self, dropped: &str) {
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

/// `line` without a list marker and without opening words such as `Answer:` or `so we get`.
///
/// The words may hold no calculation, so a line of several guesses is not cut down to one.
pub(super) fn without_lead_in<'a>(line: &'a str, emphasis: &mut Emphasis) -> &'a str {
    const LINKS: [&str; 13] = [
        "as",
        "be",
        "equation",
        "expression",
        "finally",
        "get",
        "have",
        "hence",
        "is",
        "so",
        "then",
        "therefore",
        "thus",
    ];
    if let [b'(', b'(' | b'0'..=b'9', ..] = line.as_bytes() {
        return line;
    }
    let line = without_list_marker(line);
    let line = without_step_label(line, emphasis).unwrap_or(line);
    let words = &line[..first_calculation(line).unwrap_or(line.len())];
    let (mut end, mut word_start, mut any_letter) = (0, 0, false);
    for (place, glyph) in words.char_indices() {
        any_letter |= glyph.is_alphabetic();
        if glyph.is_ascii_alphabetic() {
            continue;
        }
        let after = place + glyph.len_utf8();
        let word = &words[word_start..place];
        if !word.is_empty() && LINKS.iter().any(|link| link.eq_ignore_ascii_case(word)) {
            end = if glyph == ',' { after } else { place };
        }
        // After a number a colon may be a division, as in `8 : (3 - 8 : 3)`.
        let may_divide = || end > 0 && words[..place].trim_end().ends_with(char::is_numeric);
        let is_colon = matches!(glyph, ':' | '：') && any_letter && !may_divide();
        if is_colon || matches!(glyph, '是' | '为' | '為' | '即') {
            end = after;
        }
        word_start = after;
    }
    let (lead_in, rest) = line.split_at(end);
    emphasis.pass(lead_in);
    // The words may be set in `\text{...}`.
    rest.trim_start().strip_prefix('}').filter(|_| lead_in.contains('{')).unwrap_or(rest)
}

/// Drops `Step 1:`, `Step 1.` or `**Step 1**`.
fn without_step_label<'a>(line: &'a str, emphasis: &mut Emphasis) -> Option<&'a str> {
    let (word, number) = line.trim_start_matches([' ', '*']).split_at_checked("step ".len())?;
    let rest = word.eq_ignore_ascii_case("step ").then_some(number)?;
    let rest = rest.trim_start_matches(|glyph: char| glyph.is_ascii_digit());
    let rest = rest.trim_start_matches(['*', '.', ')', ':']);
    emphasis.pass(&line[..line.len() - rest.len()]);
    Some(rest)
}

/// Drops `* `, `> `, `## `, `1. ` and the like. A dash stays, as it could be a minus sign.
fn without_list_marker(line: &str) -> &str {
    let line = line.trim_ascii_start();
    let after_number = line.trim_start_matches(|glyph: char| glyph.is_ascii_digit());
    let rest = match line.len() - after_number.len() {
        0 if line.starts_with(['#', '>']) => Some(line.trim_start_matches(['#', '>'])),
        0 => line
            .strip_prefix(['*', '•'])
            .filter(|_| !line.trim_ascii_end().ends_with('*') || line.contains("**")),
        1 | 2 => after_number.strip_prefix(['.', ')']),
        _ => None,
    };
    let is_operand = |rest: &str| !rest.trim_start().starts_with(['+', '/', '×', '÷', '=']);
    rest.filter(|rest| rest.starts_with(' ') && is_operand(rest)).unwrap_or(line)
}

/// The number that `side` begins with, if only a remark follows it, as in `24, so we are done`.
pub(super) fn before_remark<'a>(side: &'a str, emphasis: &mut Emphasis) -> Option<&'a str> {
    let remark = side.trim_start_matches(|it: char| it.is_ascii_digit() || "-./".contains(it));
    let number = side[..side.len() - remark.len()].trim_end_matches('.');
    let is_remark = remark.starts_with('!')
        || remark.contains(|glyph: char| glyph.is_alphabetic() || !glyph.is_ascii())
            && !remark.starts_with(|glyph: char| glyph.is_ascii_alphabetic());
    (is_remark && has_digit(number) && first_calculation(remark).is_none()).then(|| {
        emphasis.pass(remark);
        number
    })
}

/// Where the first operator between two numbers stands.
pub(super) fn first_calculation(text: &str) -> Option<usize> {
    let (mut after_number, mut operator) = (false, None);
    for (place, glyph) in text.char_indices() {
        match glyph {
            _ if glyph.is_numeric() && operator.is_some() => return operator,
            _ if glyph.is_numeric() => after_number = true,
            '+' | '-' | '*' | '/' | '=' | '^' | 'x' | '\\' | '×' | '÷' | '·' | '−' | '–' | '＋'
            | '－' | '＊' | '／' | '＝' => {
                operator = operator.or(after_number.then_some(place))
            }
            // The letters of a command such as `\times`.
            'a'..='z' if operator.is_some_and(|start| text[start..].starts_with('\\')) => {}
            _ if glyph.is_alphabetic() || matches!(glyph, ':' | '：' | ',') => {
                (after_number, operator) = (false, None);
            }
            _ => {}
        }
    }
    None
}

/// Whether `text` is empty or only words, with no attempt at arithmetic.
pub(super) fn is_words(text: &str) -> bool {
    let is_sign = |glyph| "+*/^%()[]{}×÷".contains(glyph);
    let is_word = |word: &str| word.chars().count() > 1;
    !has_digit(text)
        && (text.split(|it: char| !it.is_alphabetic()).any(is_word) || !text.contains(is_sign))
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}
