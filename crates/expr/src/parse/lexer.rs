//! Splits text into numbers, operators and brackets, whatever their spelling.

use frac_core::Frac;

use super::spellings::{self, bracket};
use super::{MAX_TOKENS, ParseError, ParseProblem};
use crate::{CardProblem, Faces, MAX_DIGITS, Op, card, glyph};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// Its value is in [`Lexer::small`], or else in [`Lexer::number`].
    Number,
    Op(Op),
    /// Holds the bracket that must close it.
    Open(char),
    Close(char),
    /// LaTeX's `\frac`.
    Fraction,
    /// An exponent such as `²`. Its value is in [`Lexer::number`].
    Superscript,
    End,
}

/// The current token of a text, and the place where the next begins.
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub token: Token,
    pub start: usize,
    pub end: usize,
    pub small: Option<u32>,
    pub number: Frac,
    faces: Faces,
    count: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, faces: Faces) -> Self {
        let (start, end, small, number, count) = Default::default();
        Self { text, token: Token::End, start, end, small, number, faces, count }
    }

    /// An error at the current token.
    pub fn error(&self, problem: ParseProblem) -> ParseError {
        ParseError::new(problem, self.text, self.start..self.end)
    }

    /// Moves to the next token.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<(), ParseError> {
        let bytes = self.text.as_bytes();
        while bytes.get(self.end) == Some(&b' ') {
            self.end += 1;
        }
        self.start = self.end;
        self.token = match self.common_token(&bytes[self.start..]) {
            Some((token, length)) => {
                self.end += length;
                token
            }
            None => self.any_token()?,
        };
        self.count += 1;
        if self.count > MAX_TOKENS && self.token != Token::End {
            return Err(self.error(ParseProblem::TooManyTokens));
        }
        Ok(())
    }

    /// Moves to an argument of `\frac`. Without braces that is one digit, as in `\frac83`.
    pub fn advance_to_argument(&mut self) -> Result<(), ParseError> {
        let whole = self.text;
        let rest = whole[self.end..].trim_start();
        if rest.starts_with(|glyph: char| glyph.is_ascii_digit()) {
            self.text = &whole[..=whole.len() - rest.len()];
        }
        let outcome = self.advance();
        self.text = whole;
        outcome
    }

    /// A short cut for the commonest tokens, where nothing after them can change them.
    #[inline(always)]
    fn common_token(&mut self, rest: &[u8]) -> Option<(Token, usize)> {
        // The bytes that can begin a full-width form or a mathematical digit.
        const WIDE: u8 = 0xef;
        Some(match *rest {
            [] => (Token::End, 0),
            [first @ b'0'..=b'9', ..] => {
                let (mut length, mut value) = (1, u32::from(first - b'0'));
                while let (..9, Some(digit @ b'0'..=b'9')) = (length, rest.get(length)) {
                    value = value * 10 + u32::from(digit - b'0');
                    length += 1;
                }
                let goes_on = |&next: &u8| {
                    next.is_ascii_alphanumeric() | (next == b'.') | (next == b',') | (next >= WIDE)
                };
                if rest.get(length).is_some_and(goes_on) {
                    return None;
                }
                self.small = Some(value);
                (Token::Number, length)
            }
            [b'(', ..] => (Token::Open(')'), 1),
            [b')', ..] => (Token::Close(')'), 1),
            [b'+', ..] => (Token::Op(Op::Add), 1),
            [b'-', ..] => (Token::Op(Op::Sub), 1),
            [sign @ (b'*' | b'/'), next, ..] if next != sign && next.is_ascii() => {
                (Token::Op(if sign == b'*' { Op::Mul } else { Op::Div }), 1)
            }
            _ => {
                let signs = [("×", Op::Mul), ("÷", Op::Div), ("−", Op::Sub)];
                let (sign, op) = signs.into_iter().find(|it| rest.starts_with(it.0.as_bytes()))?;
                (Token::Op(op), sign.len())
            }
        })
    }

    #[inline(never)]
    fn any_token(&mut self) -> Result<Token, ParseError> {
        loop {
            self.start = self.end;
            if let Some((op, length)) = spellings::braced_operator(&self.text[self.start..]) {
                self.end += length;
                return Ok(Token::Op(op));
            }
            let Some(glyph) = self.take(|_| true) else { return Ok(Token::End) };
            let token = match glyph {
                '0'..='9' => self.digits()?,
                '.' if self.ahead().next().is_some_and(|it| it.is_ascii_digit()) => {
                    self.digits()?
                }
                '*' if self.take(|next| next == glyph).is_some() => Token::Op(Op::Pow),
                '/' | '<' | '>' if self.take(|next| next == glyph).is_some() => {
                    return Err(self.error(ParseProblem::OtherOperator));
                }
                'a'..='z' | 'A'..='Z' => self.letter(glyph)?,
                '\\' => match self.command()? {
                    Some(token) => token,
                    None => continue,
                },
                '%' | '|' | '&' | '∛' | '∜' | '⌊' | '⌈' => {
                    return Err(self.error(ParseProblem::OtherOperator));
                }
                _ if glyph::superscript(glyph).is_some() => self.superscript()?,
                '$' => continue,
                _ if glyph.is_whitespace() || glyph::is_invisible(glyph) => continue,
                _ if glyph::is_suit(glyph) => continue,
                _ => match Op::from_glyph(glyph).map(Token::Op).or_else(|| bracket(glyph)) {
                    Some(token) => token,
                    None => self.found(glyph::fraction(glyph))?,
                },
            };
            return Ok(token);
        }
    }

    /// Reads the number that begins the current token.
    fn digits(&mut self) -> Result<Token, ParseError> {
        self.end = self.start;
        let mut word = String::new();
        while word.len() <= 2 * MAX_DIGITS {
            let digits_after = || self.ahead().skip(1).take(4).take_while(char::is_ascii_digit);
            let belongs = match self.ahead().next() {
                Some('0'..='9') => true,
                Some('.') => digits_after().count() > 0 && !word.contains('.'),
                // As in 1,000.
                Some(',') => digits_after().count() == 3 && !word.contains('.'),
                _ => false,
            };
            let Some(glyph) = self.take(|_| belongs) else { break };
            word.extend(Some(glyph).filter(|&glyph| glyph != ','));
        }
        self.number_from(&word)
    }

    /// Reads the raised digits that begin the current token.
    fn superscript(&mut self) -> Result<Token, ParseError> {
        while self.take(|glyph| glyph::superscript(glyph).is_some()).is_some() {}
        let raised = self.text[self.start..self.end].chars().take(2 * MAX_DIGITS);
        self.number_from(&raised.filter_map(glyph::superscript).collect::<String>())?;
        Ok(Token::Superscript)
    }

    fn number_from(&mut self, word: &str) -> Result<Token, ParseError> {
        match card::number(word) {
            Err(CardProblem::TooManyDigits) => Err(self.error(ParseProblem::TooManyDigits)),
            number => self.found(number.ok()),
        }
    }

    /// Reads a card letter, the `x` of a product, or an operator that is a word.
    fn letter(&mut self, letter: char) -> Result<Token, ParseError> {
        let is_times = |glyph: char| glyph.eq_ignore_ascii_case(&'x');
        let next = self.ahead().next().filter(char::is_ascii_alphabetic);
        let is_card = |glyph| self.faces.value(glyph).is_some();
        if is_times(letter) && next.is_none_or(is_card) {
            return Ok(Token::Op(Op::Mul));
        }
        if is_card(letter) && (next.is_none_or(is_times) || self.suit_letter_follows()) {
            return self.found(self.faces.value(letter).map(Frac::from));
        }
        while self.take(char::is_alphabetic).is_some() {}
        let word = &self.text[self.start..self.end];
        spellings::word(word).map(Token::Op).ok_or_else(|| self.unknown_word(word))
    }

    /// Reads what follows a backslash. It is `None` for a command that is no token.
    fn command(&mut self) -> Result<Option<Token>, ParseError> {
        // Text that was escaped once too often has doubled backslashes.
        self.take(|glyph| glyph == '\\');
        let name_start = self.end;
        if self.take(|glyph| glyph.is_ascii_alphabetic()).is_none() {
            return match self.take(|_| true) {
                Some(',' | ';' | ':' | '!' | ' ') => Ok(None),
                Some('*') => Ok(Some(Token::Op(Op::Mul))),
                Some('%') => Err(self.error(ParseProblem::OtherOperator)),
                other => other.and_then(bracket).map(Some).ok_or_else(|| self.unknown_word("")),
            };
        }
        while self.take(|glyph| glyph.is_ascii_alphabetic()).is_some() {}
        let name = &self.text[name_start..self.end];
        match spellings::command(name) {
            // As in `\sqrt[3]{8}`.
            Some(Token::Op(Op::Root)) if self.ahead().next() == Some('[') => {
                Err(self.error(ParseProblem::OtherOperator))
            }
            None if !spellings::is_style(name) => Err(self.unknown_word(name)),
            token => Ok(token),
        }
    }

    fn unknown_word(&self, word: &str) -> ParseError {
        let is_operator = spellings::is_other_operator(word);
        self.error(if is_operator { ParseProblem::OtherOperator } else { ParseProblem::Unreadable })
    }

    /// Ends a number, and passes over a suit such as the `h` of `10h`.
    fn found(&mut self, number: Option<Frac>) -> Result<Token, ParseError> {
        self.small = None;
        self.number = number.ok_or_else(|| self.error(ParseProblem::Unreadable))?;
        if self.suit_letter_follows() {
            self.take(|_| true);
        }
        Ok(Token::Number)
    }

    fn suit_letter_follows(&self) -> bool {
        let mut ahead = self.ahead();
        ahead.next().is_some_and(glyph::is_suit_letter)
            && !ahead.next().is_some_and(char::is_alphanumeric)
    }

    /// The characters after the current token, in their plain forms.
    fn ahead(&self) -> impl Iterator<Item = char> + use<'a> {
        self.text[self.end..].chars().map(glyph::plain)
    }

    /// Adds the next character to the current token if its plain form is `wanted`.
    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let glyph = self.text[self.end..].chars().next().filter(|&it| wanted(glyph::plain(it)))?;
        self.end += glyph.len_utf8();
        Some(glyph::plain(glyph))
    }
}
