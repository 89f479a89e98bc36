//! An equation: which side is the answer, and what the others claim.

use frac_core::Frac;
use make24_expr::{Expr, MAX_TOKENS, Node, Op, ParseError, read_number};
use smallvec::SmallVec;

use super::Verdict;
use super::finding::{Finding, quoted};
use super::table::{MOST_NUMBERS, Table};
use super::text::{Candidate, Line, Statement};

/// The verdict on a candidate, or `None` if it says that there is no solution.
#[inline]
pub(super) fn judge(candidate: &Candidate, table: Table) -> Option<Verdict> {
    let (mut verdict, calculates) = match plain(candidate, table) {
        Some((answer, claim)) => {
            let calculates = answer.nodes().len() > 1;
            let confirm = |value: &Frac| match claim.filter(|claim| claim != value) {
                Some(wanted) => Err(Finding::WrongValue { value: value.clone(), wanted }),
                None => Ok(()),
            };
            (verdict(answer, table, confirm), calculates)
        }
        None => in_words(candidate, table)?,
    };
    (verdict.is_marked, verdict.calculates) = (candidate.is_marked, calculates);
    Some(verdict)
}

/// A short cut for most answers: a calculation without words, and perhaps `= 24` after it.
#[inline]
fn plain(candidate: &Candidate, table: Table) -> Option<(Expr, Option<Frac>)> {
    let line = &*candidate.text;
    if candidate.result.is_some()
        || matches!(line.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z' | b'*', b'a'..=b'z' | b'*', ..])
    {
        return None;
    }
    let before_number = line.trim_end_matches(|glyph: char| glyph.is_ascii_digit());
    let before_sign = before_number.trim_ascii_end().strip_suffix('=');
    let answer = table.parse(before_sign.filter(|it| !it.ends_with(" !")).unwrap_or(line)).ok()?;
    let claim = before_sign.map(|_| read_number(&line[before_number.len()..])).transpose().ok()?;
    Some((answer, claim))
}

/// The verdict, and whether the answer calculates something.
#[inline(never)]
fn in_words(candidate: &Candidate, table: Table) -> Option<(Verdict, bool)> {
    let text = candidate.text.trim();
    let equation = match Line::new(text).statement() {
        Statement::Equation(mut chain) => {
            chain.sides.extend(candidate.result.as_deref());
            Equation::read(&chain.sides, |side| table.parse(side))
        }
        Statement::NoSolution => return None,
        Statement::Several => Err(Finding::SeveralAnswers),
        Statement::Denied(word) => Err(Finding::Denied(quoted(word).into())),
        Statement::Garbled => Equation::read(&[text], |side| table.parse(side)),
        Statement::Nothing => Err(Finding::NoAnswer),
    };
    Some(equation.map_or_else(
        |fault| (fault.into(), false),
        |mut equation| {
            // A lone number is a claim, and is the answer only if no side is a calculation.
            let is_answer = |side: &Expr| side.nodes().len() > 1 && table.holds(side);
            let answer = equation.take_answer(is_answer);
            let calculates = answer.nodes().len() > 1;
            (verdict(answer, table, |value| equation.confirm(value, is_answer)), calculates)
        },
    ))
}

#[inline]
fn verdict(
    answer: Expr,
    table: Table,
    confirm: impl FnOnce(&Frac) -> Result<(), Finding>,
) -> Verdict {
    let target = table.puzzle.target();
    let value = match table.play(answer) {
        Ok(value) => value,
        Err(fault) => return fault,
    };
    let finding = match value == *target {
        true => confirm(&value).map_or_else(|fault| fault, |()| Finding::Makes(value.clone())),
        false => Finding::WrongValue { value: value.clone(), wanted: target.clone() },
    };
    Verdict::new(finding, Some(value))
}

/// Expressions that are said to be equal.
pub(super) struct Equation<'a> {
    sides: SmallVec<[Side<'a>; 3]>,
}

struct Side<'a> {
    text: &'a str,
    expr: Expr,
    /// Without the mark of `= 24!`, which may be a factorial or an exclamation.
    exclaimed: Option<Expr>,
    is_last: bool,
}

impl<'a> Equation<'a> {
    /// What cannot be read may hide another guess, so it spoils the whole.
    pub fn read(
        texts: &[&'a str],
        parse: impl Fn(&str) -> Result<Expr, ParseError>,
    ) -> Result<Self, Finding> {
        let (mut sides, mut tokens) = (SmallVec::new(), 0);
        for (&text, count) in texts.iter().zip(1..) {
            let expr = parse(text).map_err(|error| Finding::unreadable(text, error))?;
            tokens += expr.nodes().len() + 1;
            if tokens > MAX_TOKENS + 1 {
                return Err(Finding::TooManyTokens);
            }
            let (is_last, calm) = (count == texts.len(), text.trim_end_matches(['!', '！']));
            let exclaimed =
                (is_last && calm.len() < text.len()).then(|| parse(calm).ok()).flatten();
            sides.push(Side { text: calm, expr, exclaimed, is_last });
        }
        Ok(Self { sides })
    }

    /// Takes out the first side that `is_answer`, or else the first of the longest.
    pub fn take_answer(&mut self, is_answer: impl Fn(&Expr) -> bool) -> Expr {
        let longest =
            || (0..self.sides.len()).rev().max_by_key(|&it| self.sides[it].expr.nodes().len());
        let place = match self.sides.len() {
            1 => None,
            _ => self.sides.iter().position(|side| is_answer(&side.expr)).or_else(longest),
        };
        self.sides.remove(place.unwrap_or(0)).expr
    }

    /// Holds to `value` the last side, each bare number, and each side that `is_claim`. Other
    /// working is passed over.
    pub fn confirm(&self, value: &Frac, is_claim: impl Fn(&Expr) -> bool) -> Result<(), Finding> {
        let mut claims = self
            .sides
            .iter()
            .filter(|it| it.is_last || is_bare_number(&it.expr) || is_claim(&it.expr));
        claims.try_for_each(|side| side.confirm(value))
    }
}

impl Side<'_> {
    fn confirm(&self, value: &Frac) -> Result<(), Finding> {
        if self.expr.numbers().nth(MOST_NUMBERS).is_some() {
            return Err(Finding::TooManyNumbers);
        }
        let claim = self.expr.eval();
        if claim.as_ref() == Ok(value) {
            return Ok(());
        }
        match self.exclaimed.as_ref().map_or(claim, Expr::eval) {
            Ok(wanted) if wanted == *value => Ok(()),
            Ok(wanted) if is_rounded(self.text, &wanted, value) => {
                Err(Finding::Rounded { value: value.clone(), written: self.text.into() })
            }
            Ok(wanted) => Err(Finding::WrongValue { value: value.clone(), wanted }),
            Err(fault) => Err(Finding::Illegal(fault.into(), None)),
        }
    }
}

pub(super) fn is_bare_number(side: &Expr) -> bool {
    matches!(side.nodes(), [_] | [Node::Number(_), Node::Number(_), Node::Op(Op::Div)])
}

/// Whether `written`, which is worth `claim`, is a decimal that is right up to its last place.
fn is_rounded(written: &str, claim: &Frac, value: &Frac) -> bool {
    let places = written
        .split_once('.')
        .filter(|_| read_number(written).is_ok())
        .map(|it| it.1.len() as i32);
    let unit = places.and_then(|places| Frac::from(10).checked_pow(-places));
    !value.is_integer() && unit.is_some_and(|unit| (claim - value).abs() < unit)
}
