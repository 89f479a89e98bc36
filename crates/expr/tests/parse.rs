//! Reading expressions.

use make24_expr::{
    Basic, Expr, Faces, Frac, Node, Notation, Op, Operands, ParseProblem, read_cards,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn random_expr(rng: &mut ChaCha8Rng, leaves: usize) -> Expr {
    if rng.random_bool(0.2) {
        let op = [Op::Factorial, Op::Root, Op::Negate][rng.random_range(0..3)];
        let part = random_expr(rng, leaves);
        // A minus sign straight before a number is read as a part of it.
        let is_number = matches!(part.nodes(), [_] | [_, _, Node::Op(Op::Div)]);
        return if op == Op::Negate && is_number {
            part
        } else {
            Expr::apply(op, Operands::One([part]))
        };
    }
    if leaves > 1 {
        let op = Basic::ALL.get(rng.random_range(0..5)).map_or(Op::Pow, |&op| op.into());
        let split = rng.random_range(1..leaves);
        return Expr::binary(op, random_expr(rng, split), random_expr(rng, leaves - split));
    }
    let small = Frac::new(rng.random_range(-4..=13), rng.random_range(1..=3)).unwrap();
    let large = Frac::new(rng.random(), rng.random_range(1..i64::MAX)).unwrap();
    Expr::number(match rng.random_range(0..10) {
        0 => &large * &large,
        1..5 => small,
        _ => rng.random_range(0..4).into(),
    })
}

#[test]
fn what_is_printed_reads_back_as_the_same_tree() {
    let mut rng = ChaCha8Rng::seed_from_u64(24);
    for round in 0..5_000 {
        let expr = random_expr(&mut rng, 1 + round % 12);
        for notation in [Notation::Ascii, Notation::Unicode, Notation::Latex] {
            let text = expr.render(notation);
            assert_eq!(text.parse::<Expr>().unwrap().nodes(), expr.nodes(), "{text}");
        }
        // With one number, as in `9/2` or `-2 !`, the text is infix too.
        if expr.numbers().count() > 1 {
            assert_eq!(expr.render(Notation::Rpn).parse(), Ok(expr));
        }
    }
}

#[test]
fn every_spelling_is_read() {
    for (text, expected) in [
        ("1+2*3-4/5", "1 2 3 * + 4 5 / -"),
        ("8-3-2", "8 3 - 2 -"),
        ("（９－５）＊３／２", "9 5 - 3 * 2 /"),
        ("{[9–5]✕3}·2", "9 5 - 3 * 2 *"),
        ("8:(3−8÷3)", "8 3 8 3 / - /"),
        ("2(9-5)(1)3", "2 9 5 - * 1 * 3 *"),
        (r"<9{-}5>{\times}«3»", "9 5 - 3 *"),
        ("6/2(1+2)", "6 2 / 1 2 + *"),
        ("QxJ X a♠ + 10h - Ks", "12 11 * 1 * 10 + 13 -"),
        ("3*-4 - -.5", "3 -4 * -1/2 -"),
        ("1,000 + 1.50 + ½ + 007", "1000 3/2 + 1/2 + 7 +"),
        ("(2/4) + (4/2) + (-1/2)", "2 4 / 4 2 / + -1/2 +"),
        (r"$\displaystyle\left(9-5\right)\,\cdot\bigl[3\bigr]\div\mathbf{2}$", "9 5 - 3 * 2 /"),
        (r"\frac83 + \dfrac 1 {12} + \frac{12}34", "8 3 / 1 12 / + 12 3 / 4 * +"),
        (r"2\frac{9-5}{3} \\times 4 \* 1", "2 9 5 - 3 / * 4 * 1 *"),
        ("\u{feff}3\u{a0}✖\u{fe0f}\n8\u{200b}", "3 8 *"),
        ("2^3**2 ＊＊ 1", "2 3 2 1 ^ ^ ^"),
        ("-2^2 * 2^-1 / 3", "2 2 ^ neg 2 -1 ^ * 3 /"),
        ("5² - 2¹⁰ + 4⁻¹", "5 2 ^ 2 10 ^ - 4 -1 ^ +"),
        (r"2^{1+2}3 + 4^\frac12", "2 1 2 + ^ 3 * 4 1 2 / ^ +"),
        ("2^3! + 3!^2 + 3!! - -3！", "2 3 ! ^ 3 ! 2 ^ + 3 ! ! + 3 ! neg -"),
        (
            r"2√9×8 + √√16 + Sqrt(4)! + \sqrt{1+3}^2",
            "2 9 sqrt * 8 * 16 sqrt sqrt + 4 sqrt ! + 1 3 + sqrt 2 ^ +",
        ),
        (r"−(5-9)*3 + --4 + -0 + -\frac{5-9}{2}", "5 9 - neg 3 * -4 neg + 0 neg + 5 9 - 2 / neg +"),
        ("1 join 2 join 3 * 4", "1 2 join 3 join 4 *"),
        ("9 5 − Q × 1/2 x", "9 5 - 12 * 1/2 *"),
    ] {
        assert_eq!(text.parse(), Ok(Expr::from_postfix(expected).unwrap()), "{text}");
    }
}

#[test]
fn an_error_points_at_the_place() {
    use ParseProblem::*;
    for (text, problem, found) in [
        ("", MissingNumber, ""),
        ("3 +", MissingNumber, ""),
        ("3 × × 8", MissingNumber, "×"),
        ("()", MissingNumber, ")"),
        (r"\frac{1}", MissingNumber, ""),
        ("3 8", MissingOperator, "8"),
        ("1\u{200b}2", MissingOperator, "2"),
        ("1.2.3", MissingOperator, ".3"),
        ("2½", MissingOperator, "½"),
        (r"2\frac{1}{2}", MissingOperator, r"\frac{1}{2}"),
        ("2 × 【9 - (5)", Unclosed, "【"),
        ("(9-5]", Unopened, "]"),
        ("9-5)", Unopened, ")"),
        ("3 times 8", Unreadable, "times"),
        ("1e5", Unreadable, "e"),
        ("1_0", Unreadable, "_"),
        ("3,8", Unreadable, ","),
        ("7//2", OtherOperator, "//"),
        ("4! 6", MissingOperator, "6"),
        ("2^3 4", MissingOperator, "4"),
        ("√4 3", MissingOperator, "3"),
        ("9 5 - 3", MissingOperator, "5"),
        ("9 5 3 *", MissingOperator, "5"),
        ("2^", MissingNumber, ""),
        ("²", MissingNumber, "²"),
        ("3<<3", OtherOperator, "<<"),
        ("abs(5-9)", OtherOperator, "abs"),
        (r"\sqrt[3]{8}", OtherOperator, r"\sqrt"),
        ("3*+8", LoneSign, "+"),
    ] {
        let error = text.parse::<Expr>().unwrap_err();
        assert_eq!((error.problem(), &text[error.span()]), (problem, found), "{text}");
    }
}

#[test]
fn the_limits_are_exact() {
    let problem = |text: String| text.parse::<Expr>().err().map(|error| error.problem());
    for (open, close) in
        [("(", ")"), (r"\frac{1}{", "}"), ("", "!"), ("√", ""), ("-", ""), ("1^", "")]
    {
        let nested = |depth| problem(format!("{}1{}", open.repeat(depth), close.repeat(depth)));
        assert_eq!((nested(256), nested(257)), (None, Some(ParseProblem::TooDeep)));
    }
    assert_eq!(problem(format!("-1{}", "+1".repeat(2_047))), None);
    assert_eq!(problem(format!("1{}", "+1".repeat(2_048))), Some(ParseProblem::TooManyTokens));
    assert_eq!(problem("9".repeat(100)), None);
    assert_eq!(problem("9".repeat(101)), Some(ParseProblem::TooManyDigits));
    assert_eq!(problem("0".repeat(1 << 22)), Some(ParseProblem::TooManyDigits));
}

#[test]
fn the_cards_decide_what_is_a_fraction() {
    for (text, cards, expected) in [
        ("(1/2)*6", "1 2 6", "1 2 / 6 *"),
        ("1 / 2*6", "1/2 6", "1/2 6 *"),
        (r"6\times\frac{1}{2}", "1/2 6", "6 1/2 *"),
        (r"-\frac{1}{2}+6", "-1/2 6", "-1/2 6 +"),
        ("6*1/2", "1/2 6", "6 1/2 *"),
        ("(6*1)/2", "1/2 6", "6 1 * 2 /"),
        ("6 ÷ 1/2", "1/2 6", "6 1/2 /"),
        ("6 ÷ 1/2", "1 2 6", "6 1 / 2 /"),
        ("6/1/2", "1/2 6", "6 1 / 2 /"),
        ("6*1/2 + 1/2", "1/2 1 2 6", "6 1 * 2 / 1/2 +"),
        ("(1/2) + 0.5", "1/2 1 2", "1 2 / 1/2 +"),
        ("1 / 2/3", "1 1/2 2/3", "1 2/3 /"),
        ("-1/2+6", "1/2 6", "-1/2 6 +"),
        ("-1/2+6", "1/2 -1 2 6", "-1 2 / 6 +"),
        ("(48/2)", "24 1/2", "48 2 /"),
    ] {
        let cards: Vec<_> = read_cards(cards, Faces::Ranked).map(Result::unwrap).collect();
        let expr = Expr::parse_with_cards(text, &cards, Faces::Ranked).unwrap();
        assert_eq!(expr.render(Notation::Rpn), expected, "{text}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_text() {
    let json = r#""(-4) * (1/2)""#;
    let expr: Expr = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&expr).unwrap(), json);
    assert!(serde_json::from_str::<Expr>(r#""4 *""#).is_err());
}
