//! The kind of the next token, given the text around it.

use make24_expr::Op;

use super::tokens::{Kind, Reader, Token};
use super::words;

impl Reader<'_> {
    /// The kind and the length of the token that begins `rest` with `glyph`.
    #[inline]
    pub fn scan(&self, before: &str, glyph: char, rest: &str, in_steps: bool) -> (Kind, usize) {
        let after = &rest[glyph.len_utf8()..];
        let run = || rest.len() - rest.trim_start_matches(glyph).len();
        let is_spaced = || before.ends_with(' ') && after.starts_with(' ');
        let kind = match glyph {
            '0'..='9' | '０'..='９' => return self.number(rest, in_steps),
            '.' if after.starts_with(|it: char| it.is_ascii_digit())
                && !before.ends_with(char::is_alphanumeric) =>
            {
                Kind::Other
            }
            'a'..='z' | 'A'..='Z' => return self.word(rest),
            '\\' => return command(rest),
            '*' => return (Kind::Sign, run()),
            '+' | '/' => Kind::Sign,
            '=' | '-' if after.starts_with('>') => return (Kind::Word, 2),
            '=' if after.starts_with("=>") => return (Kind::Word, 3),
            '!' if after.starts_with('=') && before.ends_with(' ') => return (Kind::Word, 2),
            '<' | '>' | '~' if after.starts_with('=') => return (Kind::Word, 2),
            '=' | '＝' => return (Kind::Equals, run()),
            '<' if tag(rest).is_some() => return (Kind::Aside, tag(rest).unwrap_or(1)),
            '<' | '>' if is_spaced() => Kind::Word,
            '(' | '[' | '{' | '<' | '（' | '［' | '｛' | '【' => Kind::Open,
            ')' | ']' | '}' | '>' | '）' | '］' | '｝' | '】' => Kind::Close,
            // As in `8 : (3 - 8 : 3)`.
            ':' if self.follows_operand() && before.ends_with(' ') == after.starts_with(' ') => {
                Kind::Sign
            }
            ',' | ':' | '，' | '：' | '、' => Kind::Pause,
            '-' | '–' | '—' | '#' if self.is_dash(before, after) => Kind::Pause,
            '!' | '！' if self.is_exclamation(before, after) => Kind::Stop,
            '.' | ';' | '?' | '。' | '．' | '；' | '？' | '…' => Kind::Stop,
            '→' | '⇒' | '≈' | '≠' | '≤' | '≥' | '❌' | '✗' | '✘' => Kind::Word,
            '√' | '∛' | '²' | '³' | '¹' | '⁰'..='⁹' => Kind::Function,
            _ if Op::from_glyph(glyph).is_some() || glyph == '%' => Kind::Sign,
            _ if glyph.is_alphabetic() => {
                let rest_of_line =
                    rest.trim_start_matches(|it: char| it.is_alphabetic() && !it.is_ascii());
                return (Kind::Word, rest.len() - rest_of_line.len());
            }
            _ if is_mark(glyph) => Kind::Mark,
            _ if glyph.is_numeric() => Kind::Number,
            _ => Kind::Other,
        };
        (kind, glyph.len_utf8())
    }

    /// Whether a `!` follows words or markup, or ends a sentence before the next calculation.
    fn is_exclamation(&self, before: &str, after: &str) -> bool {
        let touches = |it: &Token| it.kind.is_arithmetic() && it.end() == before.trim_end().len();
        let next = after.strip_prefix(' ').filter(|_| !before.ends_with(' '));
        !self.tokens.last().is_some_and(touches)
            || next.is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit() || it == '('))
    }

    /// Whether a dash or a `#` stands beside words, rather than before an operand.
    fn is_dash(&self, before: &str, after: &str) -> bool {
        let is_set_off =
            after.starts_with(' ') || before.ends_with(|it: char| it.is_ascii_alphabetic());
        let next = after.trim_ascii_start();
        let word = &next[..next.find(|it: char| !it.is_alphabetic()).unwrap_or(next.len())];
        self.previous() == Some(Kind::Word) && is_set_off
            || word.len() > 1 && !words::is_arithmetic(word)
    }

    #[inline]
    fn number(&self, rest: &str, in_steps: bool) -> (Kind, usize) {
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        let is_whole = !matches!(rest.as_bytes().get(length), Some(b'.' | b',' | 0x80..));
        match is_whole && self.previous() != Some(Kind::Word) {
            true => (Kind::Number, length),
            false => self.any_number(rest, in_steps),
        }
    }

    #[inline(never)]
    fn any_number(&self, rest: &str, in_steps: bool) -> (Kind, usize) {
        let digits = |text: &str| {
            text.len() - text.trim_start_matches(|it| matches!(it, '0'..='9' | '０'..='９')).len()
        };
        let (mut length, mut last_comma) = (digits(rest), None);
        loop {
            let tail = &rest[length..];
            let Some(next) = tail.strip_prefix(['.', '．', ',']) else { break };
            match (tail.starts_with(','), digits(next)) {
                (true, 3) => last_comma = Some(length),
                (false, 1..) => {}
                _ => break,
            }
            length = rest.len() - next.len() + digits(next);
        }
        let tail = &rest[length..];
        // In `9*40=360,360-60=300` the comma is no part of a number.
        let is_result = || {
            self.tokens
                .iter()
                .rev()
                .take(3)
                .find(|it| !it.kind.is_arithmetic())
                .is_some_and(|it| it.kind == Kind::Equals)
        };
        let goes_on =
            || tail.trim_start().starts_with(|it| Op::from_glyph(it).is_some() || it == 'x');
        if let Some(comma) = last_comma.filter(|_| in_steps && is_result() && goes_on()) {
            return (Kind::Number, comma);
        }
        match self.tokens.last().map(|token| token.text(self.line)) {
            Some(word) if word.eq_ignore_ascii_case("step") => {
                (Kind::Word, length + usize::from(tail.starts_with(')')))
            }
            _ if words::is_counter(tail) => (Kind::Word, length),
            _ => (Kind::Number, length),
        }
    }

    /// Letters are arithmetic if they are cards beside an operator, a product's `x`, or a function.
    #[inline(never)]
    fn word(&self, rest: &str) -> (Kind, usize) {
        let letters = |text: &str| text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let mut length = letters(rest);
        if let Some(ending) = rest[length..].strip_prefix(['\'', '’']).filter(|it| letters(it) > 0)
        {
            length = rest.len() - ending.len() + letters(ending);
        }
        let (word, after) = rest.split_at(length);
        let is_glued =
            self.tokens.last().is_some_and(|it| it.end() == self.line.len() - rest.len());
        let is_in_calculation = || {
            let next = after.trim_start_matches(|it| matches!(it, ' ' | '♠'..='♧'));
            let is_operator = |it| it != ':' && Op::from_glyph(it).is_some();
            let opens_emphasis =
                after.starts_with(" *") && !after[1..].trim_start_matches('*').starts_with(' ');
            self.previous() == Some(Kind::Sign) && !self.follows_emphasis()
                || next.starts_with(is_operator) && !opens_emphasis
                || ["x ", r"\times", r"\cdot", r"\div"].iter().any(|it| next.starts_with(it))
                || word.contains(['x', 'X']) && length > 1
        };
        let kind = match word {
            "x" | "X" | "join" | "neg" | "mod"
                if self.previous().is_some_and(Kind::is_arithmetic) =>
            {
                Kind::Sign
            }
            "c" | "d" | "h" | "s" if is_glued && self.previous() == Some(Kind::Number) => {
                Kind::Other
            }
            _ if words::is_cards(word) && is_in_calculation() => match word.contains(['x', 'X']) {
                true => Kind::Function,
                false => Kind::Number,
            },
            _ if word == "sqrt" || after.starts_with('(') && !words::is_link(word) => {
                Kind::Function
            }
            _ => Kind::Word,
        };
        (kind, length)
    }
}

/// Reads what begins with a backslash.
fn command(rest: &str) -> (Kind, usize) {
    let length = 1 + rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let kind = match (&rest[1..length], rest.as_bytes().get(1..3).unwrap_or(&rest.as_bytes()[1..]))
    {
        ("", [b'\\'] | [b'\\', b' ' | b'\n' | b'&']) => return (Kind::Aside, 2),
        ("", [b'(' | b')' | b'[' | b']' | b',' | b';' | b':' | b'!', ..]) => {
            return (Kind::Mark, 2);
        }
        ("" | "checkmark" | "left" | "right", _) => Kind::Mark,
        ("times" | "cdot" | "div" | "ast", _) => Kind::Sign,
        ("frac" | "dfrac" | "tfrac" | "cfrac" | "sqrt", _) => Kind::Function,
        ("quad" | "qquad", _) => Kind::Aside,
        ("begin" | "end", _) => {
            return tag(rest).map_or((Kind::Other, length), |it| (Kind::Aside, it));
        }
        _ if words::is_relation(&rest[..length]) => Kind::Word,
        _ => Kind::Other,
    };
    (kind, length)
}

/// The length of the HTML tag, the token such as `<|eot_id|>` or the edge of a LaTeX environment
/// that begins `text`.
fn tag(text: &str) -> Option<usize> {
    const LONGEST: usize = 40;
    let end = text.bytes().take(LONGEST).position(|byte| matches!(byte, b'>' | b'}'))?;
    let name = &text[1..end];
    (name.contains(char::is_alphabetic)
        && !name.contains(|it: char| it.is_numeric() || " +<".contains(it)))
    .then_some(end + 1)
}

fn is_mark(glyph: char) -> bool {
    glyph.is_whitespace()
        || matches!(glyph, '_' | '`' | '$' | '&' | '"' | '\'' | '‘'..='‟' | '「'..='』' | '∴' | '①'..='⑳')
        || matches!(glyph, '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}')
        || matches!(glyph, '☀'..='➿' | '⭐' | '🌀'..='🟥' | '🤀'..='🫿')
}
