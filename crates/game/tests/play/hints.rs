//! Hints: what each level tells, and that following them wins.

use make24_game::{
    Advice, Faces, Hint, HintLevel, Idea, Language, Op, Position, Puzzle, Remark, Solver, Step,
    check, hint, rate,
};

use crate::{countdown, puzzle, random_puzzles};

fn ask(puzzle: &Puzzle, level: HintLevel) -> Hint {
    hint(&mut Solver::new(), puzzle, level).unwrap()
}

#[test]
fn a_nudge_names_the_idea_in_both_languages() {
    for (puzzle, english, chinese) in [
        (puzzle("3 7 11 12"), "make 3 and 8, then multiply", "先凑出 3 和 8，再相乘"),
        (puzzle("4 4 10 10"), "make 96 and 4, then divide", "先凑出 96 和 4，再相除"),
        (puzzle("1 1 9 13"), "just add the numbers up", "只用加法就行"),
        (
            puzzle("5 9 10 11"),
            "make 45, then add or subtract other numbers",
            "先凑出 45，再加上或减去别的数",
        ),
        (
            puzzle("24 5 5"),
            "keep the 24, and let the other numbers cancel",
            "留着 24，把其余的数抵消掉",
        ),
        (puzzle("8 3"), "one step is enough: try a multiplication", "一步就够了：试试乘法"),
        (
            puzzle("1 5 5 5"),
            "you need a fraction on the way; try to end with a multiplication",
            "中间要用到分数，最后一步试试乘法",
        ),
        (
            puzzle("1 1 1 1 = 24 (factorials)"),
            "make 4, then end with a factorial",
            "先凑出 4，最后用阶乘",
        ),
        (
            countdown("7 100 75 4 1 1 = 780"),
            "make 700, then add other numbers",
            "先凑出 700，再加上别的数",
        ),
        (puzzle("5 5"), "this position is lost: there is no way to make 24", "用这些数算不出 24"),
        (countdown("24 5"), "24 is already on the table", "已经算出 24 了"),
    ] {
        let hint = ask(&puzzle, HintLevel::Nudge);
        assert_eq!(
            (&*hint.message, &*hint.text(Language::Chinese)),
            (english, chinese),
            "{puzzle}"
        );
        assert!(hint.steps.is_empty() && hint.solution.is_none());
    }
}

#[test]
fn a_record_holds_what_the_level_gives_away() {
    let details = |level| serde_json::to_string(&ask(&puzzle("8 1/3"), level).details()).unwrap();
    assert_eq!(details(HintLevel::Nudge), "{}");
    assert_eq!(details(HintLevel::Move), r#"{"step":"8 / (1/3) = 24","left":[24]}"#);
    assert_eq!(
        details(HintLevel::Solution),
        r#"{"solution":"8 / (1/3)","steps":["8 / (1/3) = 24 (left: 24)"]}"#
    );
}

#[test]
fn the_three_levels_and_the_rating_speak_of_one_solution() {
    let classic =
        (0..13_i32.pow(4)).map(|it| [3, 2, 1, 0].map(|place| it / 13_i32.pow(place) % 13 + 1));
    let classic =
        classic.filter(|hand| hand.is_sorted()).map(|hand| Puzzle::new(hand, 24).unwrap());
    let (mut solver, mut pairs) = (Solver::new(), 0);
    for puzzle in classic.chain(random_puzzles(1, 1_000)) {
        let [nudge, next, all] =
            [0, 1, 2].map(|it| hint(&mut solver, &puzzle, HintLevel::ALL[it]).unwrap());
        let Advice::Idea(idea) = nudge.advice else { continue };
        assert_eq!(next.steps, all.steps[..1], "{puzzle}");
        let solution = all.solution.unwrap();
        assert!(
            check(&solution.to_string(), &puzzle, Faces::Ranked).is_correct(),
            "{solution} for {puzzle}"
        );
        assert_eq!(all.steps.last().unwrap().result, *puzzle.target(), "{puzzle}");

        let is_made = |value| {
            puzzle.cards().contains(value) || all.steps.iter().any(|it| it.result == *value)
        };
        match &idea {
            Idea::EndWith(op, operands) => {
                assert!(
                    operands.iter().all(is_made) && all.steps.iter().any(|it| it.op == *op),
                    "{puzzle}"
                );
            }
            Idea::Adjust { from, .. } => assert!(is_made(from), "{puzzle}"),
            _ => {}
        }
        for reason in rate(&mut solver, &puzzle).unwrap().unwrap().reasons {
            if let (Remark::FactorPair(a, b), Idea::EndWith(op, operands)) = (reason, &idea) {
                assert_eq!((*op, &operands[..]), (Op::Mul, &[a, b][..]), "{puzzle}");
                pairs += 1;
            }
        }
    }
    assert!(pairs > 500, "{pairs}");
}

#[test]
fn following_level_two_always_wins() {
    let chosen = [
        Puzzle::new(1..=9, 500).unwrap(),
        Puzzle::new(1..=20, 24).unwrap(),
        countdown("25 50 75 100 3 6 = 952"),
        puzzle("1 2 3 4 = -10 (negation)"),
        puzzle("5 9 3 2 = 24 (negation,in-order)"),
        puzzle("1 2 3 4 = 127 (join,in-order)"),
    ];
    let (mut solver, mut won, mut negated) = (Solver::new(), 0, 0);
    for puzzle in random_puzzles(2, 3_000).chain(chosen) {
        let mut position = Position::new(puzzle.clone());
        let solvable = solver.is_solvable(&puzzle).unwrap();
        let left = |step: &Step| {
            let mut numbers = step.remaining.clone();
            if !puzzle.rules().in_order {
                numbers.sort();
            }
            numbers
        };
        for turn in 0.. {
            let hint = hint(&mut solver, position.puzzle(), HintLevel::Move).unwrap();
            assert!(hint.solvable == solvable && turn < 30, "{puzzle}");
            let [step] = &hint.steps[..] else { break };
            let played = position.moves().into_iter().find(|it| {
                let legal = position.step(it);
                (legal.op, left(&legal)) == (step.op, left(step))
                    && solver.is_solvable(position.play(it).puzzle()).unwrap()
            });
            negated += usize::from(step.op == Op::Negate);
            position = position.play(&played.unwrap_or_else(|| panic!("{step} in {puzzle}")));
        }
        assert_eq!(position.is_won(), solvable, "{puzzle}");
        won += usize::from(solvable);
    }
    assert!(won > 800 && negated > 20, "{won} {negated}");
}
