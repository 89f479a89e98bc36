//! Sorts the pieces of a line into arithmetic, words, punctuation and markup.

use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Sign,
    /// A root, a raised digit or the like, which calculates with one number.
    Function,
    Open,
    Close,
    /// Anything else that is left to the parser.
    Other,
    Equals,
    /// A word, or a symbol that serves as one, such as `→` or `≠`.
    Word,
    /// A comma, a colon or a dash.
    Pause,
    /// The end of a sentence.
    Stop,
    /// A tag, or a bracket around words or an equation. It ends a calculation.
    Aside,
    /// Markup that means nothing.
    Mark,
}

impl Kind {
    pub fn is_arithmetic(self) -> bool {
        (self as u8) <= Self::Other as u8
    }

    /// Whether it bears on what a sentence says, unlike a tag or a stray symbol.
    pub fn is_telling(self) -> bool {
        !matches!(self, Self::Aside | Self::Other)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn text(self, line: &str) -> &str {
        &line[self.start()..self.end()]
    }
}

pub(super) type Tokens = SmallVec<[Token; 40]>;

/// The tokens of `line` but for its markup. `in_steps` lets a comma end a result before digits.
pub(super) fn tokens(line: &str, in_steps: bool) -> Tokens {
    let mut reader = Reader {
        line,
        tokens: Tokens::new(),
        brackets: SmallVec::new(),
        stars: SmallVec::new(),
        last_word: 0,
    };
    let mut rest = without_list_marker(line, in_steps);
    loop {
        rest = rest.trim_ascii_start();
        let Some(glyph) = rest.chars().next() else { break };
        let start = line.len() - rest.len();
        let (kind, length) = reader.scan(&line[..start], glyph, rest, in_steps);
        rest = &rest[length..];
        reader.push(Token { kind, start: start as u32, end: (start + length) as u32 });
    }
    if reader.tokens.iter().any(|token| token.kind == Kind::Mark) {
        reader.tokens.retain(|token| token.kind != Kind::Mark);
    }
    reader.tokens
}

/// Whether a text is empty or only markup, such as a code fence, a rule or `\]`.
pub(super) fn is_blank(text: &str) -> bool {
    let text = text.trim_ascii();
    if text.starts_with(char::is_alphabetic) || text.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let is_fence =
        text.strip_prefix("```").is_some_and(|it| it.bytes().all(|it| it.is_ascii_lowercase()));
    let is_markup = |token: &Token| match token.kind {
        Kind::Pause | Kind::Stop | Kind::Aside | Kind::Equals => true,
        _ => token.text(text).starts_with(['*', '-', '#', '<', '>', '}', ']']),
    };
    is_fence || tokens(text, false).iter().all(is_markup)
}

pub(super) struct Reader<'a> {
    pub line: &'a str,
    pub tokens: Tokens,
    /// The places of the brackets and of the runs of `*` that are still open.
    brackets: SmallVec<[u32; 8]>,
    stars: SmallVec<[u32; 4]>,
    /// The place of the last word or equals sign.
    last_word: u32,
}

impl Reader<'_> {
    /// Adds a token. Only at their end are brackets known to hold words, and stars to be emphasis.
    #[inline]
    fn push(&mut self, mut token: Token) {
        let place = self.tokens.len() as u32;
        match token.kind {
            Kind::Mark => return,
            Kind::Word | Kind::Equals => self.last_word = place,
            Kind::Open => self.brackets.push(place),
            Kind::Close => {
                if let Some(open) = self.brackets.pop().filter(|&open| open < self.last_word) {
                    (self.tokens[open as usize].kind, token.kind) = (Kind::Aside, Kind::Aside);
                }
            }
            Kind::Sign if self.line.as_bytes()[token.start()] == b'*' => {
                let (before, after) = (&self.line[..token.start()], &self.line[token.end()..]);
                let follows_operand = self.follows_operand();
                let is_operator =
                    follows_operand && after.starts_with(|it: char| it.is_numeric() || it == '(');
                let may_close = !is_operator && !before.ends_with(' ');
                let is_partner = |&mut open: &mut u32| {
                    self.tokens[open as usize].text(self.line) == token.text(self.line)
                };
                if may_close && self.stars.last_mut().is_some_and(is_partner) {
                    let open = self.stars.pop().unwrap_or_default();
                    return self.tokens[open as usize].kind = Kind::Mark;
                }
                let begins_words = before.ends_with(' ') && after.starts_with(char::is_alphabetic);
                if (!follows_operand || begins_words) && !after.starts_with(' ') {
                    self.stars.push(place);
                }
            }
            _ => {}
        }
        self.tokens.push(token);
    }

    pub fn previous(&self) -> Option<Kind> {
        self.tokens.last().map(|token| token.kind)
    }

    pub fn follows_emphasis(&self) -> bool {
        self.stars.last().is_some_and(|&open| open as usize + 1 == self.tokens.len())
    }

    pub fn follows_operand(&self) -> bool {
        self.tokens.last().is_some_and(|token| match token.kind {
            Kind::Sign => token.text(self.line) == "!",
            kind => matches!(kind, Kind::Number | Kind::Close | Kind::Function),
        })
    }
}

/// Drops `* `, `> `, `## `, `1) ` and the like. A dash could be a minus sign, and goes only before
/// a step.
fn without_list_marker(line: &str, in_steps: bool) -> &str {
    let line = line.trim_ascii_start();
    let rest = match line.as_bytes() {
        [b'#' | b'>', ..] => return line.trim_start_matches(['#', '>']),
        [b'-', ..] if in_steps => &line[1..],
        [b'*', ..] if !line.trim_ascii_end().ends_with('*') || line.contains("**") => &line[1..],
        [b'0'..=b'9', b')', ..] => &line[2..],
        [b'0'..=b'9', b'0'..=b'9', b')', ..] => &line[3..],
        [b'(', b'0'..=b'9', b')', b' ', b'0'..=b'9', ..] => &line[3..],
        _ => return line.strip_prefix(['•', '・']).unwrap_or(line),
    };
    let is_operand = !rest.trim_start().starts_with(['+', '/', '×', '÷', '=']);
    if rest.starts_with(' ') && is_operand { rest } else { line }
}
