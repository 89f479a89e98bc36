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
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// A number without brackets, at this node.
    Number(usize),
    /// It ends in a bracket, so that a number after it multiplies it.
    Closed,
    Other,
}

impl Form {
    /// The form of a longer factor that ends in this one.
    fn as_end(self) -> Self {
        if self == Self::Closed { self } else { Self::Other }
    }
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
            let may_be_mixed = self.lexer.token == Token::Fraction;
            let op = match self.lexer.token {
                Token::Op(op @ (Op::Mul | Op::Div)) => self.lexer.advance().map(|()| op)?,
                Token::Op(Op::Add | Op::Sub) | Token::Close(_) | Token::End => return Ok(()),
                Token::Number if left.form == Form::Closed => Op::Mul,
                Token::Open(_) | Token::Fraction | Token::Op(Op::Root) => Op::Mul,
                _ => return Err(self.lexer.error(ParseProblem::MissingOperator)),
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

    /// Reads from the current token, and stops on the token after the factor.
    #[inline(always)]
    fn factor(&mut self) -> Result<Factor, ParseError> {
        if self.lexer.token == Token::Op(Op::Sub) {
            return self.negated();
        }
        let base = self.operand()?;
        self.lexer.advance()?;
        match self.lexer.token {
            Token::Op(Op::Pow | Op::Factorial | Op::Join) | Token::Superscript => self.raised(base),
            _ => Ok(base),
        }
    }

    /// Reads a number, a bracket, a fraction or a root, and stops on its last token.
    #[inline(always)]
    fn operand(&mut self) -> Result<Factor, ParseError> {
        let (start, mut form) = (self.lexer.start, Form::Closed);
        match self.lexer.token {
            Token::Number => form = Form::Number(self.push_number()),
            Token::Open(closing) => self.group(closing)?,
            Token::Fraction => self.fraction()?,
            Token::Op(Op::Root) => form = self.root()?.form.as_end(),
            Token::Op(Op::Add) => return Err(self.lexer.error(ParseProblem::LoneSign)),
            _ => return Err(self.lexer.error(ParseProblem::MissingNumber)),
        }
        Ok(Factor { start, end: self.lexer.end, form })
    }

    #[inline(always)]
    fn push_number(&mut self) -> usize {
        match self.lexer.small {
            Some(small) => self.nodes.push(Node::Number(small.into())),
            None => self.nodes.push(Node::Number(std::mem::take(&mut self.lexer.number))),
        }
        self.nodes.len() - 1
    }

    /// Reads what the current token opens, one level deeper.
    #[inline(always)]
    fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        if self.depth == MAX_DEPTH {
            return Err(self.lexer.error(ParseProblem::TooDeep));
        }
        self.depth += 1;
        let inside = read(self)?;
        self.depth -= 1;
        Ok(inside)
    }

    fn group(&mut self, closing: char) -> Result<(), ParseError> {
        let opening = self.lexer.start..self.lexer.end;
        self.nested(Self::sum)?;
        match self.lexer.token {
            Token::Close(bracket) if bracket == closing => Ok(()),
            Token::End => Err(ParseError::new(ParseProblem::Unclosed, self.lexer.text, opening)),
            _ => Err(self.lexer.error(ParseProblem::Unopened)),
        }
    }

    /// Reads the operators that follow `base`. So `2^3^2` is `2^(3^2)`, and `2^3!` is `2^(3!)`.
    #[inline(never)]
    fn raised(&mut self, base: Factor) -> Result<Factor, ParseError> {
        let op = match self.lexer.token {
            Token::Op(op @ (Op::Pow | Op::Factorial | Op::Join)) => op,
            Token::Superscript => Op::Pow,
            _ => return Ok(base),
        };
        self.nested(|parser| {
            let mut whole = Factor { form: Form::Other, ..base };
            match parser.lexer.token {
                Token::Op(Op::Pow) => {
                    parser.lexer.advance()?;
                    let Factor { end, form, .. } = parser.factor()?;
                    parser.nodes.push(Node::Op(op));
                    return Ok(Factor { end, form: form.as_end(), ..whole });
                }
                Token::Op(Op::Join) => {
                    parser.lexer.advance().and_then(|()| parser.operand().map(drop))?
                }
                Token::Superscript => _ = parser.push_number(),
                _ => {}
            }
            parser.nodes.push(Node::Op(op));
            whole.end = parser.lexer.end;
            parser.lexer.advance()?;
            parser.raised(whole)
        })
    }

    #[inline(never)]
    fn root(&mut self) -> Result<Factor, ParseError> {
        let inside =
            self.nested(|parser| parser.lexer.advance().and_then(|()| parser.operand()))?;
        self.nodes.push(Node::Op(Op::Root));
        Ok(inside)
    }

    /// Reads the two arguments of `\frac`.
    #[inline(never)]
    fn fraction(&mut self) -> Result<(), ParseError> {
        let above = self.nodes.len();
        for _ in 0..2 {
            self.lexer.advance_to_argument()?;
            match self.lexer.token {
                Token::Number | Token::Open('}') => self.operand()?,
                _ => return Err(self.lexer.error(ParseProblem::MissingNumber)),
            };
        }
        if let (Some(quotients), [_, _]) = (&mut self.quotients, &self.nodes[above..]) {
            quotients.push(Quotient { place: Place::First, above, below: above + 1 });
        }
        self.nodes.push(Node::Op(Op::Div));
        Ok(())
    }

    /// Reads a minus sign and its factor. In `-4` and `-\frac{1}{2}` it belongs to the number.
    #[inline(never)]
    fn negated(&mut self) -> Result<Factor, ParseError> {
        let (start, node) = (self.lexer.start, self.nodes.len());
        let (first, factor) = self.nested(|parser| {
            parser.lexer.advance()?;
            Ok((parser.lexer.token, parser.factor()?))
        })?;
        match (first, &mut self.nodes[node..]) {
            (Token::Number, [Node::Number(number)])
            | (Token::Fraction, [Node::Number(number), _, Node::Op(Op::Div)])
                if *number > Frac::ZERO =>
            {
                *number = -&*number;
                Ok(Factor { start, ..factor })
            }
            _ => {
                self.nodes.push(Node::Op(Op::Negate));
                Ok(Factor { start, form: factor.form.as_end(), ..factor })
            }
        }
    }

    /// `2\frac{9-5}{3}` is a product, but `2\frac{1}{2}` could as well be two and a half.
    fn is_mixed_number(&self, whole: Factor) -> bool {
        let Form::Number(node) = whole.form else { return false };
        matches!(&self.nodes[node + 1..], [Node::Number(above), Node::Number(below), _] if above < below)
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
        if let (Some(place), Form::Number(above), Form::Number(below)) =
            (place, left.form, right.form)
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
