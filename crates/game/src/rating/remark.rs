//! The reasons for a rating: which apply to a puzzle, and their words.

use std::fmt;

use frac_core::Frac;
use make24_expr::{Op, Operands};
use make24_solver::Puzzle;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::model::{float, is_factor};
use super::{Choice, Finish, Level, Story, Survey};
use crate::Language;

/// A reason why a puzzle is easy or hard. It is stored as its English text.
///
/// Those from [`Ready`](Self::Ready) to [`Cards`](Self::Cards) speak of the solution that people are
/// likeliest to find, which is the one that the hints lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// There is one solution, and one order for its steps.
    OneSolution,
    /// Five or more first moves lead to a solution.
    WideChoice,
    /// Working back from the target in whole numbers finds nothing.
    Unusual,
    /// Every solution passes through a fraction.
    NeedsFraction,
    /// The target is one of the cards.
    Ready,
    /// The last step multiplies these two factors of the target.
    FactorPair(Frac, Frac),
    /// The solution is a sum.
    Sum,
    /// It is a sum whose subtotals give no lead.
    AwkwardSum,
    /// It makes this number, and goes on by adding or subtracting.
    Detour(Frac),
    /// It ends with this operator, and not with a factor pair.
    EndsWith(Op),
    /// This card divides the target, but no factor pair ends the solution.
    Decoy(Frac),
    /// It uses this operator beyond `+ - * /`.
    Uses(Op),
    /// It passes through this number, far beyond the target.
    GoesAsFarAs(Frac),
    /// It gets rid of two equal numbers.
    Cancels,
    /// It takes this many of the cards, where some may be left.
    Cards(usize),
    /// A reason that was read from a file.
    Stored(String),
}

pub(super) fn about(puzzle: &Puzzle, survey: &Survey, level: Level) -> Vec<Remark> {
    let (cards, target) = (puzzle.cards(), puzzle.target());
    let story = Story::of(&survey.likeliest, target);
    let mut remarks = Vec::with_capacity(4);
    remarks.extend(match survey.choice {
        Choice::OneRoute => Some(Remark::OneSolution),
        Choice::ManyFirstMoves => (level <= Level::Medium).then_some(Remark::WideChoice),
        Choice::NoUsualRoute => Some(Remark::Unusual),
        Choice::Unremarkable => None,
    });
    remarks.extend(survey.needs_fractions.then_some(Remark::NeedsFraction));
    let shape = shape(&story, target);
    let is_off_the_track = matches!(shape, Remark::Detour(_) | Remark::EndsWith(_));
    let wide_op = story.wide_op.filter(|&op| shape != Remark::EndsWith(op));
    remarks.push(shape);
    if is_off_the_track && level >= Level::Hard && !puzzle.rules().any_subset {
        let decoy = cards.iter().filter(|card| is_factor(float(*card), float(target))).max();
        remarks.extend(decoy.cloned().map(Remark::Decoy));
    }
    remarks.extend(wide_op.map(Remark::Uses));
    let is_far = |number: &Frac| story.peak > &number.abs() * &Frac::from(2);
    if story.peak > Frac::from(40) && is_far(target) {
        remarks.push(Remark::GoesAsFarAs(story.peak.clone()));
    }
    remarks.extend(story.cancels.then_some(Remark::Cancels));
    if puzzle.rules().any_subset && story.finish.is_some() {
        remarks.push(Remark::Cards(survey.likeliest.numbers().count()));
    }
    remarks
}

fn shape(story: &Story, target: &Frac) -> Remark {
    let Some(Finish { op, operands, main_term, .. }) = &story.finish else { return Remark::Ready };
    let divides = |number: &Frac| is_factor(float(number), float(target));
    match (op, operands, main_term) {
        (Op::Mul, Operands::Two([a, b]), _) if divides(a) && divides(b) => {
            Remark::FactorPair(a.clone(), b.clone())
        }
        (Op::Add | Op::Sub, _, None) if story.awkward_sums > 1 => Remark::AwkwardSum,
        (Op::Add | Op::Sub, _, None) => Remark::Sum,
        (Op::Add | Op::Sub, _, Some(term)) => Remark::Detour(term.clone()),
        _ => Remark::EndsWith(*op),
    }
}

impl Remark {
    /// The reason in words for a player.
    pub fn text(&self, language: Language) -> String {
        match language {
            Language::English => self.to_string(),
            Language::Chinese => self.in_chinese(),
        }
    }

    fn in_chinese(&self) -> String {
        let name = |op| step_name(op, Language::Chinese);
        match self {
            Self::OneSolution => "只有一种解法".into(),
            Self::WideChoice => "第一步有不少走得通的选择".into(),
            Self::Unusual => "常用的思路都行不通".into(),
            Self::NeedsFraction => "中间要用到分数".into(),
            Self::Ready => "目标数就在牌里".into(),
            Self::FactorPair(a, b) => format!("可以凑成 {a} 乘 {b}"),
            Self::Sum => "主要靠加减".into(),
            Self::AwkwardSum => "要连加几个数，中间的和不好认".into(),
            Self::Detour(term) => format!("要先算出 {term}，再做加减"),
            Self::EndsWith(op) => format!("最容易想到的解法最后一步是{}", name(*op)),
            Self::Decoy(card) => format!("{card} 是目标数的因数，容易把人带偏"),
            Self::Uses(op) => format!("会用到{}", name(*op)),
            Self::GoesAsFarAs(peak) => format!("中间结果大到 {peak}"),
            Self::Cancels => "相同的数可以抵消".into(),
            Self::Cards(count) => format!("要用到 {count} 个数"),
            Self::Stored(text) => text.clone(),
        }
    }
}

/// The reason in English.
impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |op| step_name(op, Language::English);
        match self {
            Self::OneSolution => out.write_str("there is only one solution"),
            Self::WideChoice => out.write_str("there is a wide choice of good first moves"),
            Self::Unusual => out.write_str("none of the usual approaches works"),
            Self::NeedsFraction => out.write_str("you need a fraction on the way"),
            Self::Ready => out.write_str("the target is one of the cards"),
            Self::FactorPair(a, b) => write!(out, "you can end with the factor pair {a} and {b}"),
            Self::Sum => out.write_str("it is mostly adding and subtracting"),
            Self::AwkwardSum => out.write_str("it is a sum with awkward subtotals"),
            Self::Detour(term) => write!(out, "you make {term} first, then add or subtract"),
            Self::EndsWith(op) => write!(out, "the easiest way ends with {}", name(*op)),
            Self::Decoy(card) => write!(out, "the {card} tempts you to look for a factor pair"),
            Self::Uses(op) => write!(out, "it uses {}", name(*op)),
            Self::GoesAsFarAs(peak) => write!(out, "it goes as far as {peak}"),
            Self::Cancels => out.write_str("equal numbers cancel"),
            Self::Cards(count) => write!(out, "it takes {count} of the cards"),
            Self::Stored(text) => out.write_str(text),
        }
    }
}

impl Serialize for Remark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Remark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::Stored)
    }
}

/// What a player calls a step with this operator.
pub(crate) fn step_name(op: Op, language: Language) -> &'static str {
    let (english, chinese) = match op {
        Op::Add => ("an addition", "加法"),
        Op::Sub => ("a subtraction", "减法"),
        Op::Mul => ("a multiplication", "乘法"),
        Op::Div => ("a division", "除法"),
        Op::Pow => ("a power", "乘方"),
        Op::Factorial => ("a factorial", "阶乘"),
        Op::Root => ("a square root", "平方根"),
        Op::Negate => ("a minus sign", "负号"),
        Op::Join => ("joining digits", "拼数"),
        _ => (op.symbol(), op.symbol()),
    };
    language.pick(english, chinese)
}
