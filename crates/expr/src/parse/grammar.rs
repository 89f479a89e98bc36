//! Tokens to postfix nodes, by recursive descent. The limit on depth bounds the recursion.

use frac_core::Frac;

use super::fractions::{Place, Quotient};
use super::lexer::{Lexer, Token};
use super::{MAX_DEPTH, ParseError, ParseProblem};
use crate::{Faces, Node, Op};

/// The nodes of `text` with every slash read as a division, and, if `note_quotients` is set, the
/// divisions that could also be one number.
pub(super) fn parse(
    text: &str,
    faces: Faces,
    note_quotients: bool,
) -> Result<(Vec<Node>, Vec<Quotient>), ParseError> {
    let mut parser = Parser {
        lexer: Lexer::new(text, faces),
        nodes: Vec::with_capacity(text.len().min(16)),
        quotients: note_quotients.then(Vec::new),
        depth: 0,
    };
    parser.sum()?;
    match parser.lexer.token {
        Token::End => Ok((parser.nodes, parser.quotients.unwrap_or_default())),
        _ => Err(parser.lexer.error(ParseProblem::Unopened)),
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    nodes: Vec<Node>,
    quotients: Option<Vec<Quotient>>,
    depth: usize,
}

/// A factor of a product, by its place in the text.
#[derive(Clone, Copy)]
struct Factor {
    start: usize,
    end: usize,
    /// Its node, if it is a number without brackets.
    number: Option<usize>,
}

impl Parser<'_> {
    /// Reads from the next token up to a closing bracket or the end.
    fn sum(&mut self) -> Result<(), ParseError> {
        self.product()?;
        while let Token::Op(op) = self.lexer.token {
            self.product()?;
            self.nodes.push(Node::Op(op));
        }
        Ok(())
    }

    /// Reads from the next token up to a `+`, a `-`, a closing bracket or the end.
    fn product(&mut self) -> Result<(), ParseError> {
        self.lexer.advance()?;
        let mut left = self.factor()?;
        let mut place = Some(Place::First);
        loop {
            self.lexer.advance()?;
            let may_be_mixed = self.lexer.token == Token::Fraction;
            let op = match self.lexer.token {
                Token::Op(op @ (Op::Mul | Op::Div)) => self.lexer.advance().map(|()| op)?,
                Token::Op(_) | Token::Close(_) | Token::End => return Ok(()),
                Token::Number if left.number.is_some() => {
                    return Err(self.lexer.error(ParseProblem::MissingOperator));
                }
                Token::Number | Token::Open(_) | Token::Fraction => Op::Mul,
            };
            let right = self.factor()?;
            if may_be_mixed && self.is_mixed_number(left) {
                let span = right.start..right.end;
                return Err(ParseError::new(ParseProblem::MissingOperator, self.lexer.text, span));
            }
            self.nodes.push(Node::Op(op));
            if self.quotients.is_some() {
                place = self.note_step(op, left, right, place);
            }
            left = right;
        }
    }

    /// Reads from the current token, and stops on the factor's last token.
    #[inline(always)]
    fn factor(&mut self) -> Result<Factor, ParseError> {
        let (start, node) = (self.lexer.start, self.nodes.len());
        match self.lexer.token {
            Token::Number => self.nodes.push(Node::Number(std::mem::take(&mut self.lexer.number))),
            Token::Open(closing) => self.group(closing)?,
            Token::Fraction => self.fraction()?,
            Token::Op(Op::Sub) => self.negative_number()?,
            Token::Op(Op::Add) => return Err(self.lexer.error(ParseProblem::LoneSign)),
            _ => return Err(self.lexer.error(ParseProblem::MissingNumber)),
        }
        let is_bare = self.lexer.token == Token::Number && self.nodes.len() == node + 1;
        Ok(Factor { start, end: self.lexer.end, number: is_bare.then_some(node) })
    }

    fn group(&mut self, closing: char) -> Result<(), ParseError> {
        let opening = self.lexer.start..self.lexer.end;
        if self.depth == MAX_DEPTH {
            return Err(self.lexer.error(ParseProblem::TooDeep));
        }
        self.depth += 1;
        self.sum()?;
        self.depth -= 1;
        match self.lexer.token {
            Token::Close(bracket) if bracket == closing => Ok(()),
            Token::End => Err(ParseError::new(ParseProblem::Unclosed, self.lexer.text, opening)),
            _ => Err(self.lexer.error(ParseProblem::Unopened)),
        }
    }

    /// Reads the two arguments of `\frac`.
    #[inline(never)]
    fn fraction(&mut self) -> Result<(), ParseError> {
        let above = self.nodes.len();
        for _ in 0..2 {
            self.lexer.advance_to_argument()?;
            match self.lexer.token {
                Token::Number | Token::Open('}') => self.factor()?,
                _ => return Err(self.lexer.error(ParseProblem::MissingNumber)),
            };
        }
        if let (Some(quotients), [_, _]) = (&mut self.quotients, &self.nodes[above..]) {
            quotients.push(Quotient { place: Place::First, above, below: above + 1 });
        }
        self.nodes.push(Node::Op(Op::Div));
        Ok(())
    }

    /// Reads `-4` or `-\frac{1}{2}`. Anything else after the sign would be a negation.
    #[inline(never)]
    fn negative_number(&mut self) -> Result<(), ParseError> {
        let (sign, node) = (self.lexer.start..self.lexer.end, self.nodes.len());
        self.lexer.advance()?;
        match self.lexer.token {
            Token::Number | Token::Fraction => drop(self.factor()?),
            Token::Open(_) | Token::Op(Op::Add | Op::Sub) => {}
            _ => return Err(self.lexer.error(ParseProblem::MissingNumber)),
        }
        match &mut self.nodes[node..] {
            [Node::Number(number)] | [Node::Number(number), _, _] if *number > Frac::ZERO => {
                *number = -&*number;
                Ok(())
            }
            _ => Err(ParseError::new(ParseProblem::LoneSign, self.lexer.text, sign)),
        }
    }

    /// `2\frac{9-5}{3}` is a product, but `2\frac{1}{2}` could as well be two and a half.
    fn is_mixed_number(&self, whole: Factor) -> bool {
        let fraction = whole.number.map(|node| &self.nodes[node + 1..]);
        matches!(fraction, Some([Node::Number(above), Node::Number(below), _]) if above < below)
    }

    /// Notes `left op right` if it could be one number, and gives the place of `right`.
    fn note_step(
        &mut self,
        op: Op,
        left: Factor,
        right: Factor,
        place: Option<Place>,
    ) -> Option<Place> {
        if op == Op::Mul {
            return Some(Place::Factor);
        }
        let text = self.lexer.text;
        let is_tight = &text[left.end..right.start] == "/";
        if let (Some(place), Some(above), Some(below)) = (place, left.number, right.number)
            && (is_tight || place != Place::Divisor)
        {
            let is_bracketed =
                text[..left.start].ends_with('(') && text[right.end..].starts_with(')');
            let place = if is_tight && is_bracketed { Place::Printed } else { place };
            let quotients = self.quotients.as_mut()?;
            // In `1 / 2/3` the 2 belongs to the 3.
            quotients.pop_if(|earlier| earlier.below == above);
            quotients.push(Quotient { place, above, below });
        }
        // In `12/1/2` nothing sets the last two numbers apart, as the spaces in `12 / 1/2` do.
        (!is_tight).then_some(Place::Divisor)
    }
}
