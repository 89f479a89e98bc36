//! Random rules and cards, held to the oracle. `ROUNDS=100` runs a hundred times as many.

use std::collections::BTreeSet;

use frac_core::{BigRational as Q, Frac};
use make24_expr::{Node, Notation};
use make24_solver::{Cards, Distinct, Engine, Expr, Op, Operands, Position, Puzzle, Solver};
use num_traits::{Signed, ToPrimitive};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{Costs, Laws, Number, whole};
use crate::{LETTERS, letter, puzzle, rules_of, with};

const ODD_CARDS: [&str; 14] = [
    "0",
    "0",
    "1",
    "1",
    "-1",
    "-4",
    "1/2",
    "-1/3",
    "9/4",
    "12",
    "64",
    "4294967296",
    "9007199254740993",
    "10000000000000000000000",
];

struct Case {
    laws: Laws,
    table: Vec<Number>,
    rng: ChaCha8Rng,
}

/// Cases of up to `room` cards, less a share for each operator that multiplies the values.
fn cases(seed: u64, count: u64, room: f64) -> impl Iterator<Item = Case> {
    let rounds = std::env::var("ROUNDS").map_or(1, |it| it.parse().unwrap());
    let case = move |index| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed << 32 | index);
        let chance = |op| if "+-*/".contains(op) { 0.85 } else { 0.4 };
        let negatives = rng.random_bool(0.7);
        let laws = Laws {
            ops: LETTERS.iter().map(|it| it.0).filter(|&op| rng.random_bool(chance(op))).collect(),
            fractions: rng.random_bool(0.7),
            negatives,
            zero: negatives || rng.random(),
            any_subset: rng.random_bool(0.25),
            in_order: rng.random_bool(0.35),
            digits: *[1, 2, 4, 18, 18, 18, 19, 40, 100].choose(&mut rng).unwrap(),
        };
        let growth = laws.ops.matches(['^', '!', 'n']).count() as f64 * 0.45;
        let most = (room - growth + if laws.in_order { 0.8 } else { 0.0 }) as usize;
        let size = most - [0, 0, 0, 0, 1, 1, most - 1][rng.random_range(0..7)];
        let mut card = || match rng.random_bool(0.25) {
            true => ODD_CARDS.choose(&mut rng).unwrap().parse().unwrap(),
            false => whole(rng.random_range(0..10)),
        };
        let table = (0..size).map(|_| laws.card(card())).collect();
        Case { laws, table, rng }
    };
    (0..count * rounds).map(case).filter(|case| rules_of(&case.laws).is_wide())
}

fn big(number: &Frac) -> Q {
    number.to_big().into_owned()
}

impl Case {
    fn cards(&self) -> Cards {
        Cards::new(self.table.iter().map(|it| it.value.clone())).unwrap()
    }

    fn puzzle(&self, target: &Q) -> Option<Puzzle> {
        Some(self.cards().to_make(target.clone()).ok()?.with_rules(rules_of(&self.laws)))
    }

    /// Values that are made, values just beside them, and the usual suspects.
    fn puzzles(&mut self, costs: &Costs) -> Vec<Puzzle> {
        let values: Vec<_> = costs.keys().collect();
        let made: Vec<Q> =
            (0..4).filter_map(|_| values.choose(&mut self.rng)).map(|&it| it.clone()).collect();
        let beside = made.iter().take(2).map(|it| it + whole(1));
        let targets: Vec<_> = beside.chain(made.clone()).chain([0, 1, -1, 24].map(whole)).collect();
        targets.iter().filter_map(|target| self.puzzle(target)).collect()
    }

    /// Checks a solution by the oracle's laws, and gives its cards and wider steps.
    fn cost(&self, expr: &Expr, target: &Frac) -> (usize, usize) {
        let context = format!("{expr} = {target} from {:?} under {:?}", self.cards(), self.laws);
        let made = expr.fold(
            |card| self.laws.card(big(card)),
            |op, operands| {
                let made = self.laws.step(letter(op), &operands.iter().collect::<Vec<_>>());
                made.filter(|it| op.arity() == 2 || it.value != operands[0].value).expect(&context)
            },
        );
        assert_eq!(made.value, big(target), "{context}");
        let mut unused: Vec<_> = self.table.iter().map(|it| it.value.clone()).collect();
        for card in expr.numbers() {
            let place = unused.iter().position(|it| *it == big(card)).expect(&context);
            unused.drain(if self.laws.in_order { 0 } else { place }..=place);
        }
        let cards = expr.numbers().count();
        assert!(self.laws.any_subset || cards == self.table.len(), "{context}");
        for notation in [Notation::Ascii, Notation::Unicode, Notation::Latex] {
            let text = expr.render(notation);
            assert_eq!(text.parse::<Expr>().expect(&text).eval().as_ref(), Ok(target), "{text}");
        }
        assert_eq!(Expr::from_postfix(&expr.render(Notation::Rpn)).as_ref(), Ok(expr));
        let start = Position::new(
            self.puzzle(&made.value).unwrap_or_else(|| self.puzzle(&whole(0)).unwrap()),
        );
        let end = start.route(expr).expect(&context).iter().fold(start, |at, it| at.play(it));
        assert!(end.numbers().contains(target), "{context}");
        let is_wider = |node: &&Node| matches!(node, Node::Op(op) if op.basic().is_none());
        (cards, expr.nodes().iter().filter(is_wider).count())
    }
}

#[test]
fn one_solution_and_every_reach_match_the_oracle() {
    // One solver for all cases, so that what it remembers is put to the test.
    let (mut solver, mut solved, mut missed) = (Solver::new(), 0, 0);
    for mut case in cases(1, 250, 4.6) {
        let (costs, rules) = (case.laws.costs(&case.table), rules_of(&case.laws));
        let context = format!("{:?} under {:?}", case.cards(), case.laws);
        for puzzle in case.puzzles(&costs) {
            let (target, context) =
                (puzzle.target(), format!("{} from {context}", puzzle.target()));
            let least = costs.get(&big(target)).copied();
            assert_eq!(solver.is_solvable(&puzzle), Ok(least.is_some()), "{context}");
            let solution = solver.solve(&puzzle).unwrap();
            let cost = solution.as_ref().map(|it| case.cost(it, target));
            assert_eq!(cost.is_some(), least.is_some(), "{context}");
            assert!(case.table.len() > 4 || cost == least, "{solution:?} for {context}");
            assert_eq!(Solver::new().solve(&puzzle).unwrap(), solution, "{context}");
            *(if least.is_some() { &mut solved } else { &mut missed }) += 1;

            let key = |it: &&Q| ((*it - big(target)).abs(), it.abs(), it.is_negative());
            if least.is_none() {
                let closest = solver.closest(&puzzle).unwrap();
                closest.iter().for_each(|it| _ = case.cost(&it.solution, &it.value));
                let value = closest.map(|it| big(&it.value));
                assert_eq!(value.as_ref(), costs.keys().min_by_key(key), "{context}");
            }
        }
        for targets in [3..=4, -20..=150, i64::MIN..=i64::MAX] {
            let wholes = costs.keys().filter(|it| it.is_integer()).filter_map(|it| it.to_i64());
            let expected: Vec<_> = wholes.filter(|it| targets.contains(it)).collect();
            assert_eq!(
                solver.reachable_in(&case.cards(), rules, targets),
                Ok(expected),
                "{context}"
            );
        }
        let values = solver.reachable(&case.cards(), rules).unwrap();
        assert!(values.iter().map(big).eq(costs.into_keys()), "{context}");
    }
    assert!(solved > 500 && missed > 300, "{solved} solved and {missed} missed");
}

fn postfix(expr: &Expr) -> String {
    let word = |node: &Node| match node {
        Node::Op(op) => letter(*op).to_string(),
        Node::Number(number) => number.to_string(),
        _ => unreachable!(),
    };
    expr.nodes().iter().map(word).collect::<Vec<_>>().join(" ")
}

fn has_zero(expr: &Expr) -> bool {
    let step = |op: Op, operands: Operands<Frac>| {
        op.eval(&operands).ok().filter(|it| !it.is_zero()).ok_or(())
    };
    expr.numbers().any(Frac::is_zero) || expr.try_fold(Frac::clone, step).is_err()
}

fn from_oracle(text: &str) -> Expr {
    let node = |word: &str| match LETTERS.iter().find(|it| it.0.to_string() == word) {
        Some(&(_, op)) => Node::Op(op),
        None => Node::Number(word.parse().unwrap()),
    };
    Expr::from_nodes(text.split(' ').map(node).collect()).unwrap()
}

#[test]
fn both_engines_list_the_classes_of_the_oracles_trees() {
    let (mut dp, mut dfs, mut listed) = (Solver::new(), Solver::new().with_engine(Engine::Dfs), 0);
    for mut case in cases(2, 120, 3.95) {
        let costs = case.laws.costs(&case.table);
        let all = (1_usize << case.table.len()) - 1;
        let subsets = (if case.laws.any_subset { 1 } else { all }..=all).map(|mask| {
            let cards = case.table.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 1);
            cards.map(|(_, card)| card.clone()).collect::<Vec<_>>()
        });
        let trees: Vec<_> = subsets.flat_map(|cards| case.laws.trees(&cards)).collect();
        for puzzle in case.puzzles(&costs).into_iter().step_by(2) {
            let context = format!("{puzzle:?}");
            let hits = trees.iter().filter(|(made, _)| made.value == big(puzzle.target()));
            let hits: BTreeSet<_> = hits.map(|(_, text)| text.clone()).collect();
            assert_eq!(dfs.solve(&puzzle), dp.solve(&puzzle), "{context}");
            assert_eq!(dfs.is_solvable(&puzzle), Ok(!hits.is_empty()), "{context}");
            for &level in Distinct::ALL {
                let solutions = dp.solve_all(&puzzle, level).unwrap();
                assert_eq!(dfs.solve_all(&puzzle, level).unwrap(), solutions, "{level}: {context}");
                let costs: Vec<_> =
                    solutions.iter().map(|it| case.cost(it, puzzle.target())).collect();
                assert!(costs.is_sorted(), "{level}: {context}");
                let class = |expr: &Expr| expr.canonical(level).unwrap();
                let found: BTreeSet<_> = solutions.iter().map(class).collect();
                assert_eq!(found.len(), solutions.count(), "{level}: {context}");
                let expected: BTreeSet<_> = hits.iter().map(|it| class(&from_oracle(it))).collect();
                assert!(found.is_subset(&expected), "{level}: {context}");
                // A sign that reordering removes makes a class of its own at the two finer levels,
                // and so does the sign of a part worth 0 at the next.
                let may_be_idle = |expr: &Expr| {
                    let is_signed = expr.nodes().contains(&Node::Op(Op::Negate));
                    is_signed
                        && level
                            < [Distinct::Algebraic, Distinct::Essential]
                                [usize::from(has_zero(expr))]
                };
                for expr in hits.iter().map(|it| from_oracle(it)).filter(|it| !may_be_idle(it)) {
                    assert!(found.contains(&class(&expr)), "{expr} at {level}: {context}");
                }
                if level == Distinct::Tree {
                    assert!(solutions.iter().all(|it| hits.contains(&postfix(it))), "{context}");
                }
                listed += solutions.len();
            }
        }
    }
    assert!(listed > 2_000, "{listed} solutions");
}

#[test]
fn a_limit_gives_the_start_of_the_whole_list() {
    let (mut solver, mut cut) = (Solver::new(), 0);
    for mut case in cases(3, 60, 5.9).filter(|case| case.table.len() == 5 && case.laws.digits < 5) {
        let puzzle = case.puzzle(&whole(case.rng.clone().random_range(2..40))).unwrap();
        let level = *Distinct::ALL.choose(&mut case.rng).unwrap();
        let (all, first) = (solver.solve_all(&puzzle, level), solver.simplest(&puzzle, level, 3));
        let (all, first) = (all.unwrap(), first.unwrap());
        assert_eq!(first[..], all[..all.len().min(3)], "{puzzle:?}");
        assert_eq!(first.needs_fractions(), all.needs_fractions(), "{puzzle:?}");
        assert!(!first.is_complete() || first.count() == all.count(), "{puzzle:?}");
        cut += usize::from(!first.is_complete());
    }
    assert!(cut > 0);
    for (text, flags) in
        [("1 2 3 4 5 6 7 = 100", "jo"), ("1 1 2 2 3 3 4 = 97", "r"), ("3 1 4 1 5 9 2 6 = 24", "o")]
    {
        let puzzle = puzzle(text, with(flags));
        let all = solver.solve_all(&puzzle, Distinct::Essential).unwrap();
        for limit in [1, 5, 40] {
            let first = solver.simplest(&puzzle, Distinct::Essential, limit).unwrap();
            assert_eq!(first[..], all[..all.len().min(limit)], "{text}");
        }
    }
}

/// The oracle is too slow for these, but the two directions of the search share little.
#[test]
fn on_six_cards_the_backward_search_agrees_with_the_forward_pass() {
    let (mut solver, mut missed) = (Solver::new(), 0);
    for case in cases(6, 40, 6.3).filter(|case| case.table.len() >= 5 && case.laws.digits < 20) {
        let (cards, rules) = (case.cards(), rules_of(&case.laws));
        let reached = Solver::new().reachable_in(&cards, rules, -100_000..=100_000).unwrap();
        for target in (-20..60).chain((100..100_000).step_by(997)) {
            let puzzle = case.puzzle(&whole(target)).unwrap();
            let is_reached = reached.binary_search(&target).is_ok();
            assert_eq!(solver.is_solvable(&puzzle), Ok(is_reached), "{puzzle:?}");
            missed += usize::from(!is_reached);
        }
    }
    assert!(missed > 500, "{missed} missed");
}

#[test]
fn large_hands_are_solved_legally_and_alike_whatever_is_remembered() {
    let (mut solver, mut solved) = (Solver::new(), 0);
    for mut case in
        cases(4, 60, 7.0).filter(|it| it.laws.ops.starts_with("+-*") && it.laws.digits > 2)
    {
        let size = case.rng.random_range(6..=20);
        case.table =
            (0..size).map(|_| case.laws.card(whole(case.rng.random_range(1..14)))).collect();
        let puzzle = case.puzzle(&whole(case.rng.clone().random_range(1..100))).unwrap();
        let solution = solver.solve(&puzzle).unwrap();
        assert_eq!(Solver::new().solve(&puzzle).unwrap(), solution, "{puzzle:?}");
        solved += solution.map(|it| case.cost(&it, puzzle.target())).iter().len();
    }
    assert!(solved > 15, "{solved} solved");
}

#[test]
fn moves_and_positions_in_mid_game_match_the_oracle() {
    let (mut solver, mut played) = (Solver::new(), 0);
    for mut case in cases(5, 200, 4.6) {
        let mut position =
            Position::new(case.puzzle(&whole(case.rng.clone().random_range(0..13))).unwrap());
        for _ in 0..5 {
            let (laws, context) = (&case.laws, format!("{position:?}"));
            let mut found = Vec::new();
            for chosen in position.moves() {
                let (step, op) = (position.step(&chosen), letter(chosen.op()));
                let operands: Vec<_> = chosen.places().iter().map(|&at| &case.table[at]).collect();
                let made = laws.step(op, &operands).expect(&context);
                // The table after the move, in the position's own order.
                let (first, last) = (chosen.places()[0], chosen.places()[operands.len() - 1]);
                let mut table = case.table.clone();
                if laws.in_order {
                    table.splice(first..=last, [made]);
                } else {
                    let mut places = 0..;
                    table.retain(|_| !chosen.places().contains(&places.next().unwrap()));
                    table.push(made);
                }
                assert!(step.remaining.iter().map(big).eq(table.iter().map(|it| it.value.clone())));
                let route = position.route(&step.expr()).expect(&context);
                assert_eq!(
                    route.iter().map(|it| it.result()).collect::<Vec<_>>(),
                    [chosen.result()]
                );
                found.push((laws.name(op, step.operands.iter().map(big).collect()), table, chosen));
            }
            let mut keys: Vec<_> = found.iter().map(|it| (it.0.clone(), it.1.clone())).collect();
            keys.iter_mut().filter(|_| !laws.in_order).for_each(|(_, table)| table.sort());
            keys.sort();
            assert_eq!(keys, Vec::from_iter(laws.moves(&case.table)), "{context}");

            let Some((_, table, chosen)) = found.choose(&mut case.rng) else { break };
            (position, case.table) = (position.play(chosen), table.clone());
            if table.len() <= 3 {
                let (puzzle, costs) = (position.puzzle(), laws.costs(table));
                let is_solvable = costs.contains_key(&big(puzzle.target()));
                assert_eq!(solver.is_solvable(puzzle), Ok(is_solvable), "{position:?}");
                let route =
                    solver.solve(puzzle).unwrap().map(|it| position.route(&it).expect(&context));
                let end = route.map(|it| it.iter().fold(position.clone(), |at, it| at.play(it)));
                assert_eq!(end.is_some_and(|it| it.is_won()), is_solvable, "{position:?}");
            }
            played += 1;
        }
    }
    assert!(played > 300, "{played} moves");
}
