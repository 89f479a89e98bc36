//! What a line says: its equations, with the words around them passed over.
//!
//! A *run* is a stretch of arithmetic with a number in it. A *chain* is runs that are said to be
//! equal.

use std::ops::Range;

use smallvec::SmallVec;

use super::tokens::{Kind, Token, Tokens, is_blank, tokens};
use super::words::{self, Claim};

/// A line, with the lines that continue it.
pub struct Line<'a> {
    text: &'a str,
    tokens: Tokens,
}

/// Texts that are said to be equal.
pub struct Chain<'a> {
    pub sides: SmallVec<[&'a str; 3]>,
    /// The numbers that are said to be left, as in `(left: 4 6 12)`.
    pub list: Option<&'a str>,
    /// All of its text, with the list.
    pub text: &'a str,
    tokens: Range<usize>,
    calculates: bool,
}

/// What a line puts forward.
pub enum Statement<'a> {
    /// One calculation, or a lone number.
    Equation(Chain<'a>),
    NoSolution,
    /// More than one answer.
    Several,
    /// A calculation, and this word that takes it back or calculates on.
    Denied(&'a str),
    /// Numbers or signs that are no calculation.
    Garbled,
    Nothing,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: tokens(text, false) }
    }

    /// The steps of a line.
    pub fn steps(text: &'a str) -> Vec<Chain<'a>> {
        let line = Self { text, tokens: tokens(text, true) };
        let mut steps: Vec<_> =
            line.chains().filter(|it| it.calculates && !line.is_list(it)).collect();
        let mut next = line.tokens.len();
        for step in steps.iter_mut().rev() {
            if let Some(list) = line.list_in(step.tokens.end..next) {
                step.list = Some(list);
                step.text =
                    &text[super::offset(text, step.text)..super::offset(text, list) + list.len()];
            }
            next = step.tokens.start;
        }
        steps
    }

    pub fn calculates(&self) -> bool {
        self.chains().any(|chain| chain.calculates)
    }

    /// Whether the line holds a calculation, or says plainly that there is no solution.
    pub fn concludes(&self) -> bool {
        self.calculates() || self.claim(0) == Some(Claim::Firm)
    }

    /// Whether the line is one number and no more, but for markup.
    pub fn is_result(&self) -> bool {
        let count = |kind| self.tokens.iter().filter(|it| it.kind == kind).count();
        matches!(count(Kind::Number), 1 | 2)
            && count(Kind::Word) == 0
            && self.only_spell_numbers(&self.tokens)
    }

    /// The text of each run.
    pub fn numbers(&self) -> impl Iterator<Item = &'a str> {
        self.runs().map(|run| self.slice(&run))
    }

    pub fn statement(&self) -> Statement<'a> {
        let mut chains = self.chains();
        let (mut lone, mut others) = (None, 0);
        while let Some(chain) = chains.next() {
            if !chain.calculates {
                (lone, others) = (Some(chain), others + 1);
                continue;
            }
            if chains.any(|it| it.calculates) || self.claim(chain.tokens.end) == Some(Claim::Firm) {
                return Statement::Several;
            }
            return self.denial(&chain).map_or(Statement::Equation(chain), Statement::Denied);
        }
        let is_sign = |token: &Token| matches!(token.kind, Kind::Sign | Kind::Open | Kind::Close);
        let has_words = || self.tokens.iter().any(|token| token.kind == Kind::Word);
        match lone {
            _ if self.claim(0).is_some() => Statement::NoSolution,
            Some(chain) if others == 1 && self.stands_alone(&chain) => Statement::Equation(chain),
            None if has_words() || is_blank(self.text) || !self.tokens.iter().any(is_sign) => {
                Statement::Nothing
            }
            _ => Statement::Garbled,
        }
    }

    fn word(&self, token: &Token) -> Option<&'a str> {
        (token.kind == Kind::Word).then(|| token.text(self.text))
    }

    fn slice(&self, tokens: &Range<usize>) -> &'a str {
        &self.text[self.tokens[tokens.start].start()..self.tokens[tokens.end - 1].end()]
    }

    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            loop {
                let start =
                    end + self.tokens[end..].iter().position(|it| it.kind.is_arithmetic())?;
                end = start
                    + self.tokens[start..].iter().take_while(|it| it.kind.is_arithmetic()).count();
                let is_operand = |it: &Token| {
                    it.kind == Kind::Number
                        || it.kind == Kind::Function && it.text(self.text).contains(['x', 'X'])
                };
                if self.tokens[start..end].iter().any(is_operand) {
                    return Some(start..end);
                }
            }
        })
    }

    fn chains(&self) -> impl Iterator<Item = Chain<'a>> {
        let mut runs = self.runs().map(|run| (self.is_calculation(&run), run)).peekable();
        std::iter::from_fn(move || {
            let (mut calculates, first) = runs.next()?;
            let mut sides = SmallVec::new();
            sides.push(self.slice(&first));
            let (mut follows_calculation, mut end) = (calculates, first.end);
            while let Some((is_calculation, run)) = runs.next_if(|(is_calculation, run)| {
                self.links(
                    &self.tokens[end..run.start],
                    follows_calculation && !self.begins_list(run),
                    *is_calculation,
                )
            }) {
                // Only before `=` are `4!` and `-3` calculations, and not just numbers.
                calculates |= is_calculation
                    || sides.len() == 1
                        && self.tokens[first.clone()].iter().any(|it| it.kind == Kind::Sign);
                sides.push(self.slice(&run));
                (follows_calculation, end) = (is_calculation, run.end);
            }
            let tokens = first.start..end;
            Some(Chain { sides, list: None, text: self.slice(&tokens), tokens, calculates })
        })
    }

    /// Whether a run is the first of a list, as in `用的是2、3、5、9`.
    fn begins_list(&self, run: &Range<usize>) -> bool {
        self.tokens.get(run.end).is_some_and(|it| it.text(self.text) == "、")
    }

    /// Whether a run has a function, or an operator after a number and a second number.
    fn is_calculation(&self, run: &Range<usize>) -> bool {
        let run = &self.tokens[run.clone()];
        let operands = &run[run.iter().position(|it| it.kind == Kind::Number).unwrap_or(0)..];
        let operates = |pair: &[Token]| match (pair[0].kind, pair[1].kind) {
            (_, Kind::Sign) | (Kind::Close, Kind::Open | Kind::Number) => true,
            (Kind::Number, Kind::Open) => pair[0].end() == pair[1].start(),
            _ => false,
        };
        run.iter().any(|it| it.kind == Kind::Function)
            || operands[1..].iter().any(|it| it.kind == Kind::Number)
                && operands.windows(2).any(operates)
    }

    /// Whether the tokens between two runs say that they are equal.
    ///
    /// An equals sign always does. A verb or an arrow does after a calculation, and before a mere
    /// number other words may lead up to it.
    fn links(
        &self,
        between: &[Token],
        follows_calculation: bool,
        precedes_calculation: bool,
    ) -> bool {
        let telling = || between.iter().filter(|it| it.kind.is_telling());
        if telling().all(|it| it.kind == Kind::Equals) {
            return telling().next().is_some();
        }
        let is_idle =
            |it: &&Token| it.kind == Kind::Pause || self.word(it).is_some_and(words::is_filler);
        let is_break =
            |it: &Token| it.kind == Kind::Stop || self.word(it).is_some_and(words::is_denial);
        let is_verb =
            |it: &Token| it.kind == Kind::Equals || self.word(it).is_some_and(words::is_verb);
        let mut words = telling().filter(|it| !is_idle(it)).rev();
        follows_calculation
            && words.next().is_some_and(is_verb)
            && !between.iter().any(is_break)
            && (!precedes_calculation || words.all(is_verb))
    }

    /// The word before a chain, or one in the clause after it, that takes it back. Where the chain
    /// states no result, that is the rest of the sentence.
    fn denial(&self, chain: &Chain) -> Option<&'a str> {
        let previous = self.tokens[..chain.tokens.start].last();
        let in_clause = |it: &&Token| {
            it.kind != Kind::Stop && (it.kind != Kind::Pause || chain.sides.len() == 1)
        };
        let following = self.tokens[chain.tokens.end..].iter().take_while(in_clause);
        previous
            .into_iter()
            .chain(following)
            .filter_map(|it| self.word(it))
            .find(|word| words::is_denial(word))
    }

    /// Whether a number is put forward by itself, unlike the 24 of `I cannot make 24`.
    fn stands_alone(&self, chain: &Chain) -> bool {
        let previous = self.tokens[..chain.tokens.start].iter().rfind(|it| it.kind.is_telling());
        let next = self.tokens.get(chain.tokens.end).and_then(|it| self.word(it));
        previous.and_then(|it| self.word(it)).is_none_or(words::is_lead)
            && next.is_none_or(|word| word == "です")
            && self.denial(chain).is_none()
    }

    /// The firmest claim of no solution in the sentences from this token on. A question is none.
    fn claim(&self, from: usize) -> Option<Claim> {
        let sentences = self.tokens[from..].split_inclusive(|it| it.kind == Kind::Stop);
        let statements = sentences
            .filter(|it| !it.last().is_some_and(|it| matches!(it.text(self.text), "?" | "？")));
        let claims = statements.filter_map(|sentence| {
            let words: SmallVec<[&str; 16]> = sentence
                .iter()
                .filter(|it| it.kind == Kind::Word || it.text(self.text) == ",")
                .map(|it| it.text(self.text))
                .collect();
            words::claim(&words)
        });
        claims.max()
    }

    /// Whether a chain only names numbers, as in `back to 3 -4 1/2`.
    fn is_list(&self, chain: &Chain) -> bool {
        const LONGEST_LIST: usize = 100;
        let earlier = self.tokens[..chain.tokens.start].iter().rev().take(LONGEST_LIST);
        self.only_spell_numbers(&self.tokens[chain.tokens.clone()])
            && chain.sides.len() == 1
            && earlier.take_while(|it| it.kind != Kind::Stop).any(|it| it.kind == Kind::Word)
    }

    /// Whether each sign among `tokens` could be a part of a number, as in `-4` and `1/2`.
    fn only_spell_numbers(&self, tokens: &[Token]) -> bool {
        tokens.iter().all(|token| {
            let ends_operand =
                self.text[..token.start()].ends_with(|it: char| it.is_numeric() || it == ')');
            let is_tight = !self.text[token.end()..].starts_with([' ', '(']);
            match (token.kind, token.text(self.text)) {
                (Kind::Sign, "-" | "−") => !ends_operand && is_tight,
                (Kind::Sign, "/") => ends_operand && is_tight,
                (Kind::Function, name) => name.ends_with("frac"),
                (Kind::Open, "(") => !ends_operand,
                (kind, _) => kind != Kind::Sign && kind != Kind::Equals,
            }
        })
    }

    /// The numbers after `left:` or the like, among these tokens.
    fn list_in(&self, tokens: Range<usize>) -> Option<&'a str> {
        let label = tokens.start
            + self.tokens[tokens.clone()]
                .iter()
                .position(|it| self.word(it).is_some_and(words::is_list_label))?;
        let colon = (label..tokens.end).find(|&it| self.tokens[it].kind != Kind::Word)?;
        let start = (colon + 1..tokens.end).find(|&it| self.tokens[it].kind.is_telling())?;
        let is_item = |it: &Token| {
            it.kind.is_arithmetic()
                || it.kind == Kind::Pause
                || self.word(it).is_some_and(words::is_cards)
        };
        let count = self.tokens[start..tokens.end].iter().take_while(|it| is_item(it)).count();
        (matches!(self.tokens[colon].text(self.text), ":" | "：") && count > 0)
            .then(|| self.slice(&(start..start + count)))
    }
}
