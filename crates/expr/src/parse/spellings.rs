//! The brackets, words and LaTeX commands that the lexer knows.

use super::lexer::Token;
use crate::{Op, glyph};

/// Each opening bracket, followed by its partner.
const BRACKETS: &str = "()[]{}<>«»【】〔〕〖〗「」『』〈〉《》⟨⟩⟦⟧";

/// Functions and operators that are spelled as words, with or without a backslash.
const OTHER_OPERATORS: &str = "abs binom bmod ceil exp factorial floor gcd int lceil lfloor ln log \
    lvert math max min mod pmod pow round";

/// LaTeX commands that change only how things look.
const STYLES: &str = "bf bm boldsymbol boxed displaystyle fbox mathbf mathit mathrm mathsf \
    mathtt qquad quad text textbf textrm textstyle texttt";

impl Op {
    /// The operator that one character stands for, such as `*`, `×` or `＊`.
    #[inline]
    pub fn from_glyph(glyph: char) -> Option<Self> {
        Some(match glyph::plain(glyph) {
            '+' => Self::Add,
            '-' => Self::Sub,
            '*' | '×' | '✕' | '✖' | '⨯' | '╳' | '·' | '⋅' | '∙' | '•' | '・' | '∗' | '﹡' => {
                Self::Mul
            }
            '/' | '÷' | '➗' | ':' | '∶' => Self::Div,
            '^' => Self::Pow,
            '!' => Self::Factorial,
            '√' => Self::Root,
            _ => return None,
        })
    }
}

/// The operator that a word stands for.
pub(super) fn word(word: &str) -> Option<Op> {
    [Op::Root, Op::Join].into_iter().find(|op| op.symbol().eq_ignore_ascii_case(word))
}

pub(super) fn bracket(glyph: char) -> Option<Token> {
    let mut pairs = BRACKETS.chars().zip(BRACKETS.chars().skip(1)).step_by(2);
    let (opening, closing) =
        pairs.find(|&(opening, closing)| glyph == opening || glyph == closing)?;
    Some(if glyph == opening { Token::Open(closing) } else { Token::Close(closing) })
}

/// The token that a LaTeX command stands for.
pub(super) fn command(name: &str) -> Option<Token> {
    match name {
        "times" | "cdot" | "ast" => Some(Token::Op(Op::Mul)),
        "div" => Some(Token::Op(Op::Div)),
        "sqrt" => Some(Token::Op(Op::Root)),
        "frac" | "dfrac" | "tfrac" | "cfrac" => Some(Token::Fraction),
        "lbrack" => bracket('['),
        "rbrack" => bracket(']'),
        "lbrace" => bracket('{'),
        "rbrace" => bracket('}'),
        _ => None,
    }
}

/// The operator and the length of `{-}` or the like at the start of `text`. In LaTeX the braces
/// only remove the space around it.
pub(super) fn braced_operator(text: &str) -> Option<(Op, usize)> {
    let spellings = [
        ("{+}", Op::Add),
        ("{-}", Op::Sub),
        (r"{\times}", Op::Mul),
        (r"{\cdot}", Op::Mul),
        (r"{\div}", Op::Div),
        ("{ join }", Op::Join),
    ];
    let (spelling, op) = spellings.into_iter().find(|(spelling, _)| text.starts_with(spelling))?;
    Some((op, spelling.len()))
}

pub(super) fn is_style(name: &str) -> bool {
    let is_size = matches!(name.trim_end_matches(['l', 'r']), "big" | "Big" | "bigg" | "Bigg");
    matches!(name, "left" | "right") || is_size || STYLES.split(' ').any(|style| style == name)
}

pub(super) fn is_other_operator(word: &str) -> bool {
    OTHER_OPERATORS.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}
