//! The words of a worksheet.

use make24_game::Frac;
use make24_game::{Language, Level, Rules, rules_in_words};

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

pub(super) trait Wording {
    fn words(self) -> &'static Words;
    fn title(self, target: Option<&Frac>) -> String;
    fn task(self, target: Option<&Frac>, rules: Rules) -> String;
}

impl Wording for Language {
    fn words(self) -> &'static Words {
        match self {
            Self::English => &ENGLISH,
            _ => &CHINESE,
        }
    }

    /// The heading, for puzzles that share a `target` or have their own.
    fn title(self, target: Option<&Frac>) -> String {
        match (self, target) {
            (Self::English, Some(target)) => format!("Make {target}"),
            (Self::English, None) => "Make the target".into(),
            (_, Some(target)) => format!("算 {target} 点"),
            (_, None) => "算出目标数".into(),
        }
    }

    /// What to do, and under which rules.
    fn task(self, target: Option<&Frac>, rules: Rules) -> String {
        let task = match (self, target) {
            (Self::English, Some(target)) => format!("Make {target} from the cards. "),
            (Self::English, None) => {
                "Make the number after each equals sign from the cards. ".into()
            }
            (_, Some(target)) => format!("用牌上的数算出 {target}。"),
            (_, None) => "用牌上的数算出等号后面的数。".into(),
        };
        let rules = rules_in_words(rules, self);
        task + &rules.replace('-', "−").replace('*', "×").replace('/', "÷")
    }
}
