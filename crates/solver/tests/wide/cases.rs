//! Single cases: the edges of each definition, spellings, refusals and budgets.

use make24_expr::{Notation, Undefined};
use make24_solver::{
    Budget, Cards, Distinct, Engine, Expr, GaveUp, IllegalStep, Op, Position, Rules, Solver,
};

use crate::{numbers, puzzle, with};

fn solve(text: &str, rules: Rules) -> Option<String> {
    Solver::new().solve(&puzzle(text, rules)).unwrap().map(|it| it.to_string())
}

#[test]
fn steps_follow_their_definitions() {
    let step = |op, operands| with("^!rnj").step(op, &numbers(operands)).map(|it| it.to_string());
    for (op, operands, result) in [
        (Op::Pow, "4 1/2", "2"),
        (Op::Pow, "8/27 -2/3", "9/4"),
        (Op::Pow, "-2 -3", "-1/8"),
        (Op::Pow, "-1 1000000000000000000001", "-1"),
        (Op::Pow, "1 1/1000000000000000000001", "1"),
        (Op::Pow, "0 1/2", "0"),
        (Op::Pow, "10 17", "100000000000000000"),
        (Op::Factorial, "0", "1"),
        (Op::Factorial, "19", "121645100408832000"),
        (Op::Root, "9/4", "3/2"),
        (Op::Root, "9223372030926249001", "3037000499"),
        (Op::Join, "12 0", "120"),
    ] {
        assert_eq!(step(op, operands).as_deref(), Ok(result), "{op} {operands}");
    }
    let domain = |op| IllegalStep::Undefined(Undefined::Domain(op));
    for (op, operands, fault) in [
        (Op::Pow, "0 0", domain(Op::Pow)),
        (Op::Pow, "0 -1", domain(Op::Pow)),
        (Op::Pow, "-8 1/3", domain(Op::Pow)),
        (Op::Pow, "2 1/2", Undefined::Irrational.into()),
        (Op::Pow, "10 18", IllegalStep::Digits(18)),
        (Op::Pow, "10 -18", IllegalStep::Digits(18)),
        (Op::Pow, "9 387420489", IllegalStep::Digits(18)),
        (Op::Mul, "1000000000 1000000000", IllegalStep::Digits(18)),
        (Op::Factorial, "20", IllegalStep::Digits(18)),
        (Op::Factorial, "1/2", domain(Op::Factorial)),
        (Op::Factorial, "-1", domain(Op::Factorial)),
        (Op::Root, "-4", domain(Op::Root)),
        (Op::Root, "9223372030926249002", Undefined::Irrational.into()),
        (Op::Join, "0 5", domain(Op::Join)),
        (Op::Join, "1 12", domain(Op::Join)),
    ] {
        assert_eq!(step(op, operands), Err(fault), "{op} {operands}");
    }
}

#[test]
fn the_simplest_solution_has_the_fewest_wider_steps() {
    for (text, flags, expected) in [
        ("1 1 1 1 = 24", "!", Some("(1 + 1 + 1 + 1)!")),
        ("1 1 1 1 = 24", "^rnj", None),
        ("3 3 8 8 = 24", "^!rnj", Some("8 / (3 - 8 / 3)")),
        ("3 = 720", "!", Some("(3!)!")),
        ("1 2 = -3", "n", Some("-1 - 2")),
        ("1 2 = 1", "no", Some("-1 + 2")),
        ("1 2 = 1", "n", Some("2 - 1")),
        ("4 2 = 24", "j", Some("24")),
        ("4 2 = 24", "jo", None),
        ("1 1 4 = 24", "j", None),
        ("0 5 = 50", "jo", None),
        (
            "1000000000000000000000000 = 1000",
            "^r",
            Some("sqrt(sqrt(sqrt(1000000000000000000000000)))"),
        ),
    ] {
        assert_eq!(solve(text, with(flags)).as_deref(), expected, "{text} with {flags}");
    }
}

#[test]
fn the_limit_on_digits_binds_every_step_but_only_with_powers_or_factorials() {
    let with_digits = |flags, digits| {
        let mut rules = with(flags);
        rules.max_digits = digits;
        rules
    };
    assert!(solve("10 10 4 4 = 24", with_digits("^", 3)).is_some());
    assert_eq!(solve("10 10 4 4 = 24", with_digits("^o", 2)), None);
    assert!(solve("10 10 4 4 = 24", with_digits("no", 2)).is_some());
    assert_eq!(solve("69 68 = 69", with_digits("!", 98)), None);
    assert_eq!(solve("69 68 = 69", with_digits("!", 99)).as_deref(), Some("69! / 68!"));
}

#[test]
fn no_sign_that_reordering_removes_is_listed() {
    let list = |text, flags| {
        let all = Solver::new().solve_all(&puzzle(text, with(flags)), Distinct::Tree).unwrap();
        let mut all: Vec<_> = all.iter().map(Expr::to_string).collect();
        all.sort();
        all
    };
    assert_eq!(list("1 2 3 4 = 24", "n"), list("1 2 3 4 = 24", ""));
    assert_eq!(list("2 3 = -6", "no"), ["(-2) * 3", "-(2 * 3)", "2 * (-3)"]);
    assert_eq!(list("1 2 3 = 5", "no"), ["-(1 - 2 * 3)", "-1 + 2 * 3", "1 * (2 + 3)", "1 * 2 + 3"]);
}

#[test]
fn a_result_is_never_joined() {
    let start = Position::new(puzzle("1 1 4 = 24", with("j")));
    let after = start.play(&start.move_at(Op::Add, &[0, 1]).unwrap());
    assert!(after.move_at(Op::Join, &[1, 0]).is_err());
    for engine in [Engine::Dp, Engine::Dfs] {
        let mut solver = Solver::new().with_engine(engine);
        assert_eq!(solver.is_solvable(&puzzle("4 2 = 24", with("j"))), Ok(true));
        assert_eq!(solver.is_solvable(after.puzzle()), Ok(false));
    }
}

#[test]
fn steps_are_written_in_each_notation() {
    let lines = |text, solution: &str, notation| {
        let start = Position::new(puzzle(text, with("^!rnj")));
        let steps = start.steps(&Expr::from_postfix(solution).unwrap()).unwrap();
        steps.iter().map(|step| step.render(notation)).collect::<Vec<_>>()
    };
    assert_eq!(
        lines("3 3 8 8 = 24", "8 3 8 3 / - /", Notation::Latex),
        [
            r"8 \div 3 = \frac{8}{3} \quad (\text{left: } 3,\ 8,\ \frac{8}{3})",
            r"3 - \frac{8}{3} = \frac{1}{3} \quad (\text{left: } 8,\ \frac{1}{3})",
            r"8 \div \frac{1}{3} = 24 \quad (\text{left: } 24)",
        ]
    );
    assert_eq!(
        lines("-1/2 1 2 = 1/4096", "-1/2 1 2 join ^", Notation::Latex),
        [
            r"1 \text{ join } 2 = 12 \quad (\text{left: } -\frac{1}{2},\ 12)",
            r"\left(-\frac{1}{2}\right)^{12} = \frac{1}{4096} \quad (\text{left: } \frac{1}{4096})",
        ]
    );
    assert_eq!(
        lines("1 6 = -24", "1 6 join sqrt ! neg", Notation::Ascii),
        [
            "1 join 6 = 16 (left: 16)",
            "sqrt(16) = 4 (left: 4)",
            "4! = 24 (left: 24)",
            "-(24) = -24 (left: -24)"
        ]
    );
}

#[test]
fn an_engine_without_the_wider_rules_refuses_them() {
    let puzzle = puzzle("1 2 3 4 = 10", with("o"));
    for engine in [Engine::Rpn, Engine::Shapes] {
        assert_eq!(engine.check(Rules::CLASSIC), Ok(()));
        let refusal = engine.check(puzzle.rules()).unwrap_err();
        assert!(refusal.to_string().contains(engine.name()));
        let (mut solver, refusal) =
            (Solver::new().with_engine(engine), Some(GaveUp::Unsupported(refusal)));
        assert_eq!(solver.is_solvable(&puzzle).err(), refusal);
        assert_eq!(solver.solve(&puzzle).err(), refusal);
        assert_eq!(solver.solve_all(&puzzle, Distinct::Tree).err(), refusal);
        assert_eq!(solver.closest(&puzzle).err(), refusal);
    }
}

#[test]
fn budgets_hold_and_spoil_nothing() {
    let hard = puzzle("2 3 5 7 11 13 17 19 = 1000000007/1000000009", with("^!rnj"));
    let cards = Cards::new(hard.cards()).unwrap();
    for (budget, why) in [
        (Budget::default().max_work(200_000), GaveUp::Work),
        (Budget::default().max_memory(100_000), GaveUp::Memory),
        (Budget::default().interrupt(|| true), GaveUp::Interrupted),
    ] {
        let mut solver = Solver::new().with_budget(budget);
        if why != GaveUp::Memory {
            assert_eq!(solver.solve(&hard), Err(why));
            assert_eq!(solver.solve_all(&hard, Distinct::Essential), Err(why));
            assert_eq!(solver.clone().with_engine(Engine::Dfs).solve(&hard), Err(why));
        }
        assert_eq!(solver.reachable(&cards, hard.rules()), Err(why));
        assert_eq!(solver.reachable_in(&cards, hard.rules(), 0..=i64::MAX), Err(why));
        assert_eq!(solver.is_solvable(&puzzle("1 1 2 = 24", hard.rules())), Ok(true));
    }
}
