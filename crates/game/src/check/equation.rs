//! A line with any number of `=`: which side is the answer, and what the others claim.

use frac_core::Frac;
use make24_expr::{Expr, MAX_TOKENS, Node, Op, read_number};
use smallvec::SmallVec;

use super::markup::{self, Emphasis};
use super::{Reason, Table, Verdict, cards, prose};

/// The expression that a line puts forward.
pub(super) struct Equation {
    pub answer: Expr,
    /// What other sides say it is worth. `None` is a side that divides by zero.
    claims: SmallVec<[Option<Frac>; 2]>,
}

impl Equation {
    /// Reads a line. Where no side holds the cards, the answer is the one with the most numbers.
    #[inline]
    pub fn read(line: &str, table: Table) -> Result<Self, Verdict> {
        let mut emphasis = Emphasis::default();
        let line = prose::without_lead_in(line, &mut emphasis);
        let plain = emphasis.is_closed().then(|| Self::plain(line, table)).flatten();
        plain.map_or_else(|| Self::choose_side(line, emphasis, table), Ok)
    }

    /// A short cut for most lines: a calculation without markup, and perhaps `= 24` after it.
    #[inline]
    fn plain(line: &str, table: Table) -> Option<Self> {
        let before_number = line.trim_end_matches(|glyph: char| glyph.is_ascii_digit());
        let before_sign = before_number.trim_ascii_end().strip_suffix('=');
        let calculation = before_sign.unwrap_or(line);
        let answer = Expr::parse_with_cards(calculation, table.cards, table.faces).ok()?;
        let mut claims = SmallVec::new();
        if before_sign.is_some() {
            claims.push(Some(read_number(&line[before_number.len()..]).ok()?));
        }
        Some(Self { answer, claims })
    }

    #[inline(never)]
    fn choose_side(line: &str, emphasis: Emphasis, table: Table) -> Result<Self, Verdict> {
        let (mut sides, unreadable) = read_sides(line, emphasis, table)?;
        let longest = (0..sides.len()).rev().max_by_key(|&place| sides[place].nodes().len());
        // A lone number is a claim, and is the answer only if no side is a calculation.
        let holds_cards = |side: &Expr| side.nodes().len() > 1 && cards::are_held(side, table);
        let holder = match (sides.len(), &unreadable) {
            (1, None) => Some(0),
            _ => sides.iter().position(holds_cards),
        };
        let answer = match (holder, unreadable, longest) {
            (Some(place), ..) | (None, None, Some(place)) => sides.remove(place),
            (None, Some(fault), _) => return Err(fault),
            (None, None, None) => return Err(Verdict::no_answer()),
        };
        let claims = sides.iter().filter(|side| is_bare_number(side) || holds_cards(side));
        Ok(Self { answer, claims: claims.map(|side| side.eval().ok()).collect() })
    }

    /// Passes on the answer's `value` if every claim agrees with it.
    pub fn confirm(&self, value: Frac) -> Result<Frac, Verdict> {
        match self.claims.iter().find(|claim| claim.as_ref() != Some(&value)) {
            None => Ok(value),
            Some(Some(claim)) => Err(Verdict::wrong_value(value, claim)),
            Some(None) => Err(Verdict::new(Reason::DivisionByZero, "one side divides by zero")),
        }
    }
}

fn is_bare_number(side: &Expr) -> bool {
    matches!(side.nodes(), [_] | [_, _, Node::Op(Op::Div)])
}

/// The sides that are expressions, and the first fault that matters only if none holds the cards.
fn read_sides(
    line: &str,
    mut emphasis: Emphasis,
    table: Table,
) -> Result<(SmallVec<[Expr; 2]>, Option<Verdict>), Verdict> {
    let parse = |text| Expr::parse_with_cards(text, table.cards, table.faces);
    let (mut sides, mut unreadable) = (SmallVec::new(), None);
    let line = prose::without_later_sentences(line, &mut emphasis);
    let mut rest = Some(markup::without_outer_brackets(line));
    let mut tokens = 0;
    while let Some(text) = rest {
        let side;
        (side, rest) = split_at_equals(text);
        let side = emphasis.trim(side);
        let parsed = parse(side).or_else(|error| {
            let claim = rest.is_none().then(|| prose::before_remark(side, &mut emphasis));
            claim.flatten().filter(|_| tokens > 0).and_then(|it| parse(it).ok()).ok_or(error)
        });
        tokens += 1 + parsed.as_ref().map_or(0, |expr| expr.nodes().len());
        match parsed {
            // A letter alone, as in `A = ...`, may name the answer rather than a card.
            Ok(_) if side.len() == 1 && !prose::has_digit(side) && rest.is_some() => {}
            Ok(expr) => sides.push(expr),
            Err(error) => match Verdict::unreadable(side, &error) {
                fault if fault.reason == Reason::TooLong => return Err(fault),
                _ if prose::is_words(side) => {}
                // What cannot be read at all may hide another guess, so it spoils the line.
                fault if fault.reason == Reason::Syntax => return Err(fault),
                fault => unreadable = unreadable.or(Some(fault)),
            },
        }
        if tokens > MAX_TOKENS + 1 {
            let message = format!("the limit is {MAX_TOKENS} tokens in an expression");
            return Err(Verdict::new(Reason::TooLong, message));
        }
    }
    if !emphasis.is_closed() && !sides.is_empty() && unreadable.is_none() {
        return Err(Verdict::new(Reason::Syntax, "a \"*\" needs a number on each side"));
    }
    Ok((sides, unreadable))
}

/// The text before the first sign of equality, and the text after it if there is one.
pub(super) fn split_at_equals(text: &str) -> (&str, Option<&str>) {
    const SIGNS: [&str; 11] =
        ["==", "=>", "=", "＝", "->", "→", "⇒", r"\rightarrow", r"\Rightarrow", "equals", "等于"];
    let bytes = text.as_bytes();
    for (place, &byte) in bytes.iter().enumerate().filter(|&(_, &byte)| byte >= b'=') {
        let start = match byte {
            b'=' if !text[..place].ends_with(['!', '<', '>', '~']) => place,
            b'>' if text[..place].ends_with('-') => place - 1,
            b'e' | b'\\' => place,
            0xe0.. if !text[..place].ends_with('不') => place,
            _ => continue,
        };
        if let Some(after) = SIGNS.iter().find_map(|sign| text[start..].strip_prefix(sign)) {
            return (&text[..start], Some(after));
        }
    }
    (text, None)
}
