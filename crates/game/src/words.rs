//! The rules in words, for a prompt, a worksheet or a player.

use make24_expr::Op;
use make24_solver::{Rules, Sign};

use crate::Language;

/// The rules as sentences, with the signs that a keyboard has.
pub fn rules_in_words(rules: Rules, language: Language) -> String {
    sentences(rules, language, false)
}

/// The same sentences with the signs of school books.
pub fn rules_in_print(rules: Rules, language: Language) -> String {
    sentences(rules, language, true)
}

fn sentences(rules: Rules, language: Language, is_unicode: bool) -> String {
    let symbol = if is_unicode { Op::unicode_symbol } else { Op::symbol };
    let pick = |english, chinese| language.pick(english, chinese);
    let ops: Vec<&str> = rules.ops.basic().map(|op| symbol(op.op())).collect();
    let (ops, only) =
        (ops.join(" "), if rules.ops.is_wide() { pick("", "可以") } else { pick("only ", "只能") });
    let mut sentences = vec![match (language, rules.any_subset) {
        (Language::Chinese, true) => format!("每个数最多用一次，{only}使用 {ops} 和括号。"),
        (Language::Chinese, false) => {
            format!("每个数必须用且只能用一次，{only}使用 {ops} 和括号。")
        }
        (_, true) => format!("Use each number at most once, with {only}{ops} and brackets."),
        (_, false) => format!("Use each number exactly once, with {only}{ops} and brackets."),
    }];
    let others = rules.ops.iter().filter_map(|op| match op {
        Op::Pow => Some(pick("powers (a^b)", "乘方（a^b）")),
        Op::Factorial => Some(pick("factorials (n!)", "阶乘（n!）")),
        Op::Root if is_unicode => {
            Some(pick("square roots (√a) that are rational", "能开尽的平方根（√a）"))
        }
        Op::Root => {
            Some(pick("square roots (sqrt(a)) that are rational", "能开尽的平方根（sqrt(a)）"))
        }
        Op::Negate => Some(pick("a minus sign before any part", "负号")),
        Op::Join => {
            Some(pick("one-digit numbers side by side as one number", "由一位数拼成的多位数"))
        }
        _ => None,
    });
    let others = others.collect::<Vec<_>>().join(pick("; ", "、"));
    if !others.is_empty() {
        sentences
            .push([pick("You may also use: ", "还可以使用"), &others, pick(".", "。")].concat());
    }
    if rules.in_order {
        sentences.push(pick("Keep the numbers in the order given.", "数的顺序不能改变。").into());
    }
    sentences.push(String::from(match (rules.fractions, rules.sign) {
        (true, Sign::Any) => {
            pick("Steps may give fractions or negative numbers.", "计算过程中可以出现分数或负数。")
        }
        (true, Sign::NotNegative) => pick(
            "Steps may give fractions, but no negative numbers.",
            "计算过程中可以出现分数，但不能出现负数。",
        ),
        (true, Sign::Positive) => pick(
            "Every step must give more than zero; fractions are allowed.",
            "每一步的结果都必须大于零，可以是分数。",
        ),
        (false, Sign::Any) => pick(
            "Every step must give a whole number, which may be negative.",
            "每一步的结果都必须是整数，可以是负数。",
        ),
        (false, Sign::NotNegative) => pick(
            "Every step must give a whole number that is not negative.",
            "每一步的结果都必须是整数，且不能是负数。",
        ),
        (false, Sign::Positive) => {
            pick("Every step must give a positive whole number.", "每一步的结果都必须是正整数。")
        }
    }));
    sentences.extend(rules.digit_limit().map(|digits| match language {
        Language::Chinese => format!("每一步的结果不能超过 {digits} 位。"),
        _ => format!("No step may have more than {digits} digits."),
    }));
    sentences.join(pick(" ", ""))
}

/// What a miss is called. Under a limit on digits it says so, as more digits might give a solution.
pub fn no_solution(rules: Rules, language: Language) -> String {
    match (language, rules.digit_limit()) {
        (Language::Chinese, None) => "无解".into(),
        (Language::Chinese, Some(digits)) => {
            format!("无解（每一步限于不超过 {digits} 位的有理数）")
        }
        (_, None) => "no solution".into(),
        (_, Some(digits)) => format!("no solution with rational steps of up to {digits} digits"),
    }
}
