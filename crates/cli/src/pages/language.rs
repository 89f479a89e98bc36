//! The words of a worksheet.

use frac_core::Frac;
use make24_dataset::rules_in_words;
use make24_game::Level;
use make24_solver::{Rules, Sign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Chinese,
}

make24_expr::named_enum!(Language { English => "en", Chinese => "zh" });

pub(super) struct Words {
    pub tag: &'static str,
    pub name: &'static str,
    pub date: &'static str,
    pub answers: &'static str,
    pub no_solution: &'static str,
    pub some_unsolvable: &'static str,
    pub other_answers: &'static str,
    pub seed: &'static str,
    levels: [&'static str; 4],
}

const ENGLISH: Words = Words {
    tag: "en",
    name: "Name",
    date: "Date",
    answers: "Answer key",
    no_solution: "No solution",
    some_unsolvable: " Some hands have no solution: say which.",
    other_answers: "A hand may have other correct answers.",
    seed: "Seed",
    levels: ["easy", "medium", "hard", "expert"],
};

const CHINESE: Words = Words {
    tag: "zh-Hans",
    name: "姓名",
    date: "日期",
    answers: "参考答案",
    no_solution: "无解",
    some_unsolvable: "有的题目无解，请注明。",
    other_answers: "答案可能不唯一。",
    seed: "随机种子",
    levels: ["简单", "中等", "困难", "挑战"],
};

impl Words {
    pub fn level(&self, level: Level) -> &'static str {
        self.levels[level as usize]
    }
}

impl Language {
    pub(super) fn words(self) -> &'static Words {
        match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        }
    }

    /// The heading, for puzzles that share a `target` or have their own.
    pub(super) fn title(self, target: Option<&Frac>) -> String {
        match (self, target) {
            (Self::English, Some(target)) => format!("Make {target}"),
            (Self::English, None) => "Make the target".into(),
            (Self::Chinese, Some(target)) => format!("算 {target} 点"),
            (Self::Chinese, None) => "算出目标数".into(),
        }
    }

    /// What to do, and under which rules.
    pub(super) fn task(self, target: Option<&Frac>, rules: Rules) -> String {
        let task = match (self, target) {
            (Self::English, Some(target)) => format!("Make {target} from the cards. "),
            (Self::English, None) => {
                "Make the number after each equals sign from the cards. ".into()
            }
            (Self::Chinese, Some(target)) => format!("用牌上的数算出 {target}。"),
            (Self::Chinese, None) => "用牌上的数算出等号后面的数。".into(),
        };
        let rules = match self {
            Self::English => rules_in_words(rules),
            Self::Chinese => rules_in_chinese(rules),
        };
        task + &rules.replace('-', "−").replace('*', "×").replace('/', "÷")
    }
}

fn rules_in_chinese(rules: Rules) -> String {
    let cards = if rules.any_subset {
        "每个数最多用一次"
    } else {
        "每个数必须用且只能用一次"
    };
    let ops: Vec<String> = rules.ops.iter().map(|op| op.to_string()).collect();
    let steps = match (rules.fractions, rules.sign) {
        (true, Sign::Any) => "计算过程中可以出现分数或负数。",
        (true, Sign::NotNegative) => "计算过程中可以出现分数，但不能出现负数。",
        (true, Sign::Positive) => "每一步的结果都必须大于零，可以是分数。",
        (false, Sign::Any) => "每一步的结果都必须是整数，可以是负数。",
        (false, Sign::NotNegative) => "每一步的结果都必须是整数，且不能是负数。",
        (false, Sign::Positive) => "每一步的结果都必须是正整数。",
    };
    format!("{cards}，只能使用 {} 和括号。{steps}", ops.join(" "))
}
