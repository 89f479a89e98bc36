//! The rules for writing a solution, checked on the oracle's trees.

use std::rc::Rc;

use make24_solver::{Distinct, Expr, Op, Puzzle, Rules, Solver};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{self, Tree};
use crate::{pick, random_cards, random_rules, replay, rounds};

/// The members of the sum or product that `tree` begins, as written, and whether each is inverse.
fn chain<'a>(tree: &'a Rc<Tree>, ops: &str) -> Vec<(bool, &'a Rc<Tree>)> {
    match &tree.step {
        Some((op, a, b)) if ops.contains(*op) => {
            let right = chain(b, ops).into_iter().map(|it| (it.0 != "-/".contains(*op), it.1));
            chain(a, ops).into_iter().chain(right).collect()
        }
        _ => vec![(false, tree)],
    }
}

/// Whether `test` holds of every whole sum and product in `tree`, given its operators.
fn all_chains(tree: &Rc<Tree>, test: &impl Fn(&Rc<Tree>, &str) -> bool) -> bool {
    let Some((op, a, b)) = &tree.step else { return true };
    match ["+-", "*/"].into_iter().find(|ops| ops.contains(*op)) {
        Some(ops) => test(tree, ops) && chain(tree, ops).iter().all(|it| all_chains(it.1, test)),
        None => all_chains(a, test) && all_chains(b, test),
    }
}

fn is_one_chain(tree: &Rc<Tree>, ops: &str) -> bool {
    let step = tree.step.as_ref().filter(|it| ops.contains(it.0));
    step.is_none_or(|(_, a, b)| chain(b, ops).len() == 1 && is_one_chain(a, ops))
}

/// Whether the tree has a bracket that its flat form lacks.
pub fn is_nested(tree: &Rc<Tree>) -> bool {
    !all_chains(tree, &is_one_chain)
}

/// Whether the tree is written by all four rules.
pub fn is_written(tree: &Rc<Tree>) -> bool {
    let is_in_order = |tree: &Rc<Tree>, ops: &str| {
        let mut members = chain(tree, ops);
        while let [.., (false, a), (true, b)] = members[..]
            && a.value == b.value
        {
            members.truncate(members.len() - 2);
        }
        let (inverse, plain): (Vec<_>, Vec<_>) = members.iter().partition(|it| it.0);
        let cancels = |a: &&(bool, &Rc<Tree>)| {
            inverse.iter().any(|b: &&(bool, &Rc<Tree>)| a.1.value == b.1.value)
        };
        let is_product = |it: &Rc<Tree>| it.step.as_ref().is_some_and(|it| "*/".contains(it.0));
        members.is_sorted_by_key(|it| (it.0, !is_product(it.1)))
            // A pair has to lead if nothing else can.
            && (!plain.iter().any(cancels) || plain.iter().all(cancels))
    };
    !is_nested(tree) && all_chains(tree, &is_in_order)
}

/// Whether the rules are sure to allow every flat spelling of these cards.
pub fn is_plain(puzzle: &Puzzle) -> bool {
    let (rules, cards) = (puzzle.rules(), puzzle.cards());
    let ops = rules.ops.to_string();
    cards.iter().all(|card| card.is_integer() && !card.is_negative())
        && (ops.contains('+') || !ops.contains('-'))
        && (ops.contains('*') || !ops.contains('/'))
        && !rules.in_order
        && rules.digit_limit().is_none()
}

/// A legal tree over `cards` in their order, if a few random tries find one.
fn random_tree(rng: &mut ChaCha8Rng, cards: &[Expr], puzzle: &Puzzle) -> Option<Expr> {
    if let [card] = cards {
        return Some(card.clone());
    }
    let (left, right) = cards.split_at(rng.random_range(1..cards.len()));
    let (left, right) = (random_tree(rng, left, puzzle)?, random_tree(rng, right, puzzle)?);
    let ops: Vec<Op> = puzzle.rules().ops.iter().collect();
    let loose = puzzle.clone().with_rules(any_of(puzzle.rules()));
    let (a, b) = (replay(&left, &loose), replay(&right, &loose));
    let is_legal = |op: &Op| oracle::step(puzzle.rules(), op.symbol().parse().unwrap(), &a, &b);
    let legal: Vec<Op> = ops.into_iter().filter(|op| is_legal(op).is_some()).collect();
    (!legal.is_empty()).then(|| Expr::binary(pick(rng, &legal), left, right))
}

fn any_of(mut rules: Rules) -> Rules {
    rules.any_subset = true;
    rules
}

#[test]
fn any_solution_is_respelled_within_its_rules_and_its_class() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let (mut changed, mut kept_nested) = (0, 0);
    for _ in 0..rounds(4_000) {
        let (count, mut rules) = (rng.random_range(2..=8), random_rules(&mut rng));
        rules.in_order = rng.random_bool(0.2);
        rules.ops = rules.ops.with(Op::Pow, rng.random_bool(0.2));
        rules.max_digits = rng.random_range(1..4);
        let puzzle = Puzzle::new(random_cards(&mut rng, count), 0).unwrap().with_rules(rules);
        let cards: Vec<_> = puzzle.cards().iter().map(Expr::number).collect();
        let Some(given) = random_tree(&mut rng, &cards, &puzzle) else { continue };
        let written = puzzle.tidy(given.clone());
        let context = format!("{given} became {written} in {puzzle:?}");
        let [before, after] = [&given, &written].map(|it| replay(it, &puzzle));
        assert_eq!(oracle::key(&before, 2), oracle::key(&after, 2), "{context}");
        assert!(!rules.in_order || given.numbers().eq(written.numbers()), "{context}");
        let (old, new) = (oracle::cost(&before), oracle::cost(&after));
        assert!(new.1 <= old.1 && new.2 <= old.2, "{context}");
        let brackets = |expr: &Expr| expr.to_string().matches('(').count();
        assert!(brackets(&written) <= brackets(&given), "{context}");
        assert!(is_written(&after) || !is_plain(&puzzle), "{context}");
        // Where the rules allow the chain in the order given, it needs no brackets.
        let is_one_or_illegal = |tree: &Rc<Tree>, ops: &str| {
            let members = chain(tree, ops);
            let flat =
                members[1..].iter().try_fold(members[0].1.clone(), |total, (inverse, it)| {
                    let made =
                        oracle::step(rules, ops.chars().nth((*inverse).into())?, &total, it)?;
                    let cost = oracle::cost(&made);
                    (cost.1 <= new.1 && cost.2 <= new.2).then_some(made)
                });
            is_one_chain(tree, ops) || flat.is_none()
        };
        assert!(all_chains(&after, &is_one_or_illegal), "{context}");
        changed += usize::from(given != written);
        kept_nested += usize::from(is_nested(&after));
    }
    assert!(changed > 1_000 && kept_nested > 100, "{changed} changed, {kept_nested} kept brackets");
}

#[test]
fn a_chain_is_tried_again_once_those_inside_it_have_changed() {
    let given: Expr = "4 * 1 / (1 / (1 * 4) * (11 - 5))".parse().unwrap();
    let mut rules = Rules::CLASSIC;
    (rules.ops, rules.max_digits) = (rules.ops.with(Op::Pow, true), 1);
    let puzzle = Puzzle::new(given.numbers(), 0).unwrap().with_rules(rules);
    assert!(!is_nested(&replay(&puzzle.tidy(given), &puzzle)));
}

#[test]
fn solutions_are_written_as_a_teacher_would() {
    let cases = [
        ("6 * (8 - (5 - 1))", "(1 + 8 - 5) * 6"),
        ("3 - 1 + 11 + 11", "3 + 11 + 11 - 1"),
        ("5 / 5 * 4 * 6", "4 * 6 * 5 / 5"),
        ("4 * 50 - 25 + 8 * 100", "8 * 100 + 4 * 50 - 25"),
        ("7 + 12 - 7 - 1 + 13", "12 + 13 - 1 + 7 - 7"),
        ("(3 - 2) * (4 * 6)", "4 * 6 * (3 - 2)"),
    ];
    for (given, written) in cases {
        let given: Expr = given.parse().unwrap();
        let puzzle = Puzzle::new(given.numbers(), given.eval().unwrap()).unwrap();
        assert_eq!(puzzle.tidy(given).to_string(), written);
        let all = Solver::new().solve_all(&puzzle, Distinct::Algebraic).unwrap();
        assert!(all.iter().any(|it| it.to_string() == written), "{written} is not among {all:?}");
    }
}
