//! Findings in words.

use std::fmt::Write;

use frac_core::Frac;
use make24_expr::{
    Expr, MAX_DEPTH, MAX_DIGITS, MAX_TOKENS, Op, ParseError, ParseProblem, Undefined,
};
use make24_solver::IllegalStep;

use super::MAX_REPLY_BYTES;
use super::finding::{Extra, Finding};
use super::table::MOST_NUMBERS;
use crate::Language;

/// A message that is being written.
pub(super) struct Wording {
    pub text: String,
    pub language: Language,
    /// Whether to name the flag that would allow a forbidden step.
    pub names_flags: bool,
}

/// Writes the English or the Chinese format string.
macro_rules! say {
    ($wording:ident, $english:literal, $chinese:literal) => {
        // Writing to a string cannot fail.
        _ = match $wording.language {
            Language::English => write!($wording.text, $english),
            Language::Chinese => write!($wording.text, $chinese),
        }
    };
}

impl Wording {
    pub fn finding(&mut self, finding: &Finding) {
        use Finding::*;
        const MIB: usize = MAX_REPLY_BYTES >> 20;
        match finding {
            Makes(value) => self.before("this makes ", "结果是 ", value),
            WrongValue { value, wanted } => {
                self.before("this makes ", "结果是 ", value);
                self.before(", not ", "，不是 ", wanted);
            }
            Cards { extra, unused } => self.cards(extra.as_ref(), unused),
            Unsolvable => say!(self, "there is no solution", "确实无解"),
            Solvable => say!(self, "there is a solution", "这道题有解"),
            Undecided(gave_up) => say!(
                self,
                "it is not known if there is a solution ({gave_up})",
                "搜索已达上限，不知道是否有解"
            ),
            ReplyTooLong => say!(self, "the limit is {MIB} MiB in a reply", "回答最多 {MIB} MiB"),
            TooManyTokens => say!(
                self,
                "the limit is {MAX_TOKENS} tokens in an expression",
                "算式最多 {MAX_TOKENS} 个符号"
            ),
            TooManyNumbers => say!(
                self,
                "the limit is {MOST_NUMBERS} numbers on a side",
                "等号一边最多 {MOST_NUMBERS} 个数"
            ),
            TooManyPositions => say!(
                self,
                "the steps fit too many positions; list the numbers left after each",
                "这些步骤对应的局面太多；请在每步之后列出剩下的数"
            ),
            NoAnswer => say!(self, "there is no answer here", "没有找到答案"),
            CutOff => say!(self, "the reply ends inside its reasoning", "回答在思考过程中就结束了"),
            NotAtEnd => say!(
                self,
                r"the reply must end with a closed <answer> block or \boxed{{}}",
                r"回答必须以完整的 <answer> 标签或 \boxed{{}} 结尾"
            ),
            NoSteps => say!(self, "there are no steps here", "没有找到计算步骤"),
            Unreadable(text, error) => self.unreadable(text, error),
            SeveralAnswers => {
                say!(self, "the line holds more than one answer", "这一行有不止一个答案")
            }
            Denied(word) => say!(
                self,
                "cannot read \"{word}\" beside the calculation",
                "看不懂算式旁边的“{word}”"
            ),
            NotAStep => {
                say!(self, "a step needs two numbers and an operator", "一步需要两个数和一个运算符")
            }
            StopsTooSoon(unused) => {
                say!(self, "the steps stop too soon: ", "还没有算完：");
                self.cards(None, unused);
            }
            WrongList(left) => {
                say!(self, "the numbers left are", "剩下的数是");
                left.iter().for_each(|number| self.before(" ", " ", number));
            }
            Illegal(fault, step) => self.illegal(*fault, step.as_ref()),
            Rounded { value, written } => say!(
                self,
                "{written} is rounded; write the exact fraction {value}",
                "{written} 是近似值；请写准确的分数 {value}"
            ),
            InStep(step, fault) => {
                say!(self, "step {step}: ", "第 {step} 步：");
                self.finding(fault);
            }
            AfterSteps(fault) => {
                say!(self, "the steps are right, but not the answer: ", "步骤正确，但答案不对：");
                self.finding(fault);
            }
            Lost { fault, target, step } => {
                self.finding(fault);
                match step {
                    Ok(0) => say!(
                        self,
                        "; these cards cannot make {target} at all",
                        "；这些牌本来就算不出 {target}"
                    ),
                    Ok(step) => say!(
                        self,
                        "; after step {step}, {target} could no longer be made",
                        "；第 {step} 步之后就算不出 {target} 了"
                    ),
                    Err(gave_up) => say!(
                        self,
                        "; it is not known if {target} could still be made ({gave_up})",
                        "；搜索已达上限，不知道还能否算出 {target}"
                    ),
                }
            }
        }
    }

    /// Pushing the pieces is several times quicker than formatting, and a batch writes millions.
    #[inline]
    pub fn words(&mut self, english: &str, chinese: &str) {
        self.text.push_str(self.language.pick(english, chinese));
    }

    #[inline]
    fn before(&mut self, english: &str, chinese: &str, number: &Frac) {
        self.words(english, chinese);
        number.write_to(&mut self.text);
    }

    fn cards(&mut self, extra: Option<&Extra>, unused: &[Frac]) {
        match extra {
            Some(Extra { number, is_card: true, .. }) => {
                self.before("the ", "", number);
                self.words(" is used too often", " 用的次数太多");
            }
            Some(Extra { number, .. }) => {
                self.before("there is no ", "没有 ", number);
                self.words(" to use", " 可用");
            }
            None => {}
        }
        if let [first, others @ ..] = unused {
            if extra.is_some() {
                self.words(", and ", "，而且 ");
            }
            self.before("the ", "", first);
            for (card, count) in others.iter().zip(1..) {
                let (english, chinese) =
                    if count < others.len() { (", ", "、") } else { (" and ", " 和 ") };
                self.before(english, chinese, card);
            }
            self.words(if others.is_empty() { " is unused" } else { " are unused" }, " 没有用上");
        }
        if self.names_flags && extra.is_some_and(|extra| extra.is_joinable) {
            say!(self, "; --join allows joined digits", "；--join 允许把数字拼起来");
        }
    }

    fn illegal(&mut self, fault: IllegalStep, step: Option<&Expr>) {
        match step.map(|step| (step, step.eval())) {
            Some((step, Ok(result))) => {
                say!(self, "{step} makes {result}, but ", "{step} 得 {result}，但")
            }
            Some((step, Err(_))) => say!(self, "this leads to {step}, but ", "这会算到 {step}，但"),
            None => {}
        }
        match (fault, self.language) {
            (IllegalStep::Operator(op), _) => {
                let (english, chinese) = operator(op);
                say!(self, "{english} is not allowed in this game", "本局不能使用{chinese}");
            }
            (_, Language::English) => self.text += &fault.to_string(),
            (_, Language::Chinese) => self.text += &rule_in_chinese(fault),
        }
        if let Some(flag) = flag(fault).filter(|_| self.names_flags) {
            match fault {
                IllegalStep::Order => say!(self, " under {flag}", "（{flag}）"),
                IllegalStep::Digits(_) => {
                    say!(self, "; {flag} sets this limit", "；这个上限由 {flag} 设定")
                }
                _ => say!(self, "; {flag} allows it", "；加上 {flag} 就可以"),
            }
        }
    }

    fn unreadable(&mut self, text: &str, error: &ParseError) {
        let (found, column) = (error.found().replace(char::is_control, " "), error.column());
        say!(self, "in \"{text}\": {error}", "“{text}”的第 {column} 个字符处：");
        if self.language == Language::Chinese {
            self.text += &match error.problem() {
                ParseProblem::MissingNumber => "缺少一个数".into(),
                ParseProblem::MissingOperator => format!("“{found}”前面缺少运算符"),
                ParseProblem::Unclosed | ParseProblem::Unopened => format!("括号“{found}”不配对"),
                ParseProblem::OtherOperator => format!("“{found}”不是 + - * / 之一"),
                ParseProblem::LoneSign => format!("“{found}”两边都要有数"),
                ParseProblem::TooManyDigits => format!("一个数最多 {MAX_DIGITS} 位"),
                ParseProblem::TooManyTokens => format!("算式最多 {MAX_TOKENS} 个符号"),
                ParseProblem::TooDeep => format!("括号或连续的符号最多 {MAX_DEPTH} 层"),
                _ => format!("看不懂“{found}”"),
            };
        }
    }
}

/// The name of an operator in English and in Chinese.
fn operator(op: Op) -> (&'static str, &'static str) {
    let chinese = |name| (op.symbol(), name);
    match op {
        Op::Add => chinese("加法"),
        Op::Sub => chinese("减法"),
        Op::Mul => chinese("乘法"),
        Op::Div => chinese("除法"),
        Op::Pow => ("a power", "乘方"),
        Op::Factorial => ("a factorial", "阶乘"),
        Op::Root => ("a square root", "平方根"),
        Op::Negate => ("a minus sign that does not subtract", "负号"),
        Op::Join => ("joining digits", "数字拼接"),
        _ => chinese(op.symbol()),
    }
}

/// The flag that governs a rule.
fn flag(fault: IllegalStep) -> Option<&'static str> {
    Some(match fault {
        IllegalStep::Operator(Op::Pow) => "--powers",
        IllegalStep::Operator(Op::Factorial) => "--factorials",
        IllegalStep::Operator(Op::Root) => "--roots",
        IllegalStep::Operator(Op::Negate) => "--negation",
        IllegalStep::Operator(Op::Join) => "--join",
        IllegalStep::Operator(_) => "--ops",
        IllegalStep::Fraction => "--fractions",
        IllegalStep::Negative => "--negatives",
        IllegalStep::Zero => "--no-positive",
        IllegalStep::Digits(_) => "--max-digits",
        IllegalStep::Order => "--in-order",
        _ => return None,
    })
}

fn rule_in_chinese(fault: IllegalStep) -> String {
    match fault {
        IllegalStep::Fraction => "每一步都不能算出分数",
        IllegalStep::Negative => "每一步都不能算出负数",
        IllegalStep::Zero => "每一步都不能算出零",
        IllegalStep::Digits(most) => return format!("每一步的结果最多 {most} 位"),
        IllegalStep::Order => "牌的顺序不能改变",
        IllegalStep::NotOnTable => "只能使用桌面上的数",
        IllegalStep::Undefined(Undefined::DivisionByZero) => "除数不能为零",
        IllegalStep::Undefined(Undefined::Irrational) => "结果不是有理数",
        IllegalStep::Undefined(Undefined::TooLarge) => {
            return format!("结果超过了 {MAX_DIGITS} 位");
        }
        IllegalStep::Undefined(Undefined::Domain(Op::Pow)) => {
            "负数的指数必须是整数，零的指数必须是正数"
        }
        IllegalStep::Undefined(Undefined::Domain(Op::Factorial)) => "只有非负整数才有阶乘",
        IllegalStep::Undefined(Undefined::Domain(Op::Join)) => {
            "只有一位数的牌才能拼接，而且不能以零开头"
        }
        _ => "这一步不合规则",
    }
    .into()
}
