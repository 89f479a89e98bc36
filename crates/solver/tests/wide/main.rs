//! The wider rules: every call against a brute force, published counts, and single cases.

mod cases;
mod facts;
mod oracle;
mod random;

use frac_core::Frac;
use make24_solver::{Op, Ops, Puzzle, Rules, Sign};

use self::oracle::Laws;

/// How the oracle writes each operator.
const LETTERS: [(char, Op); 9] = {
    use Op::*;
    [
        ('+', Add),
        ('-', Sub),
        ('*', Mul),
        ('/', Div),
        ('^', Pow),
        ('!', Factorial),
        ('r', Root),
        ('n', Negate),
        ('j', Join),
    ]
};

fn letter(op: Op) -> char {
    LETTERS.iter().find(|it| it.1 == op).expect("the oracle knows every operator").0
}

fn ops(letters: &str) -> Ops {
    LETTERS.iter().filter(|it| letters.contains(it.0)).map(|it| it.1).collect()
}

/// The classic rules with these wider operators, and with a fixed order if there is an `o`.
fn with(flags: &str) -> Rules {
    let mut rules = Rules::CLASSIC;
    (rules.ops, rules.in_order) = (ops(&format!("+-*/{flags}")), flags.contains('o'));
    rules
}

fn rules_of(laws: &Laws) -> Rules {
    let mut rules = Rules::CLASSIC;
    (rules.ops, rules.fractions, rules.max_digits) = (ops(&laws.ops), laws.fractions, laws.digits);
    (rules.any_subset, rules.in_order) = (laws.any_subset, laws.in_order);
    rules.sign = match (laws.negatives, laws.zero) {
        (true, _) => Sign::Any,
        (false, true) => Sign::NotNegative,
        (false, false) => Sign::Positive,
    };
    rules
}

fn numbers(text: &str) -> Vec<Frac> {
    text.split_whitespace().map(|it| it.parse().unwrap()).collect()
}

/// The puzzle of `"3 3 8 8 = 24"`.
fn puzzle(text: &str, rules: Rules) -> Puzzle {
    let (cards, target) = text.split_once('=').unwrap();
    Puzzle::new(numbers(cards), &numbers(target)[0]).unwrap().with_rules(rules)
}
