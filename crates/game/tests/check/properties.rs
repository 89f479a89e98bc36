//! The checker, held to a brute-force judge and to the solver over random cards and rules.

use make24_expr::{Distinct, Frac, Notation, Op};
use make24_game::{CheckOptions, Faces, Puzzle, Solver, Verdict, check, judge};
use make24_solver::{Position, Rules, Sign};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::Tree;

/// The cards are few and include the parts of the others, so that readings collide.
const ANY_CARDS: &str = "1 2 1/2 1/2 -1/2 -1 3 2/3 0 -2 6 12 24";
const WHOLE_CARDS: &str = "0 1 1 2 2 3 4 9 12";

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(24)
}

/// A puzzle in which each wider rule holds with the chance `wide`.
fn puzzle(deck: &str, most_cards: usize, wide: f64, rng: &mut impl Rng) -> Puzzle {
    let deck: Vec<Frac> = deck.split(' ').map(|it| it.parse().unwrap()).collect();
    let mut rules = Rules::CLASSIC;
    rules.ops = Op::ALL
        .iter()
        .copied()
        .filter(|it| rng.random_bool(if it.basic().is_some() { 0.9 } else { wide }))
        .collect();
    rules.fractions = rng.random_bool(0.7);
    rules.sign =
        *[Sign::Any, Sign::Any, Sign::Any, Sign::NotNegative, Sign::Positive].choose(rng).unwrap();
    (rules.any_subset, rules.in_order) = (rng.random_bool(0.3), rng.random_bool(wide * 0.7));
    rules.max_digits = *[4, 6, 18].choose(rng).unwrap();
    let cards: Vec<_> =
        (0..rng.random_range(1..=most_cards)).map(|_| deck.choose(rng).unwrap()).collect();
    Puzzle::new(cards, deck.choose(rng).unwrap()).unwrap().with_rules(rules)
}

fn judge_steps(solver: &mut Solver, text: &str, puzzle: &Puzzle, backtracking: bool) -> Verdict {
    let mut options = CheckOptions::default();
    (options.steps, options.backtracking) = (true, backtracking);
    judge(solver, text, puzzle, Faces::Ranked, None, options).unwrap()
}

#[test]
fn every_printed_solution_and_its_steps_are_accepted() {
    let (mut solver, mut rng, mut accepted) = (Solver::new(), rng(), 0);
    let mut refused = Vec::new();
    for round in 0..3_000 {
        let puzzle = if round % 2 == 0 {
            puzzle(ANY_CARDS, 5, 0.0, &mut rng)
        } else {
            puzzle(ANY_CARDS, 3, 0.4, &mut rng)
        };
        let mut note = |reply: &str, verdict: Verdict| {
            refused.extend(
                (!verdict.is_correct())
                    .then(|| format!("{reply:?} for {puzzle}, {:?}: {verdict}", puzzle.rules())),
            )
        };
        let solutions = solver.solve_all(&puzzle, Distinct::Commutative).unwrap();
        for solution in solutions.iter().step_by(1 + solutions.len() / 10) {
            let steps = Position::new(puzzle.clone()).steps(solution).unwrap();
            for &notation in Notation::ALL {
                let text = solution.render(notation);
                for reply in [format!("So {text} = {}.", puzzle.target()), text.clone()] {
                    let verdict = check(&reply, &puzzle, Faces::Ranked);
                    note(&reply, verdict);
                }
                let working: String =
                    steps.iter().map(|step| step.render(notation) + "\n").collect();
                let reply = format!("{working}<answer>{text}</answer>");
                let verdict = judge_steps(&mut solver, &reply, &puzzle, rng.random());
                note(&reply, verdict);
            }
            accepted += 1;
        }
    }
    refused.truncate(20);
    assert!(refused.is_empty() && accepted > 2_000, "{accepted}\n{}", refused.join("\n"));
}

#[test]
fn a_tree_is_accepted_exactly_when_the_brute_force_judge_accepts_it() {
    let (mut solver, mut rng, mut counts) = (Solver::new(), rng(), [0; 2]);
    let mut loose = Rules::CLASSIC;
    loose.ops = Op::ALL.iter().copied().collect();
    for round in 0..40_000 {
        let dealt = puzzle(WHOLE_CARDS, 5, 0.6, &mut rng);
        let mut played = dealt.cards().to_vec();
        match rng.random_range(0..8) {
            0 | 1 => played.shuffle(&mut rng),
            2 if played.len() > 1 => _ = played.remove(rng.random_range(0..played.len())),
            3 => played.push(played[0].clone()),
            _ => {}
        }
        let tree = Tree::random(&played, &mut rng);
        let target = tree.value(loose).filter(|_| rng.random_bool(0.9)).unwrap_or(Frac::ONE);
        let puzzle = Puzzle::new(dealt.cards(), target).unwrap().with_rules(dealt.rules());
        let (text, solves) = (tree.text(), tree.solves(&puzzle));
        let verdict = check(&text, &puzzle, Faces::Ranked);
        assert_eq!(verdict.is_correct(), solves, "{text} for {puzzle:?}: {verdict}");
        if solves && puzzle.cards().len() <= 3 && round % 8 == 0 {
            assert!(solver.is_solvable(&puzzle).unwrap(), "{text} for {puzzle:?}");
        }
        counts[usize::from(solves)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 10_000), "{counts:?}");
}

/// A guess, in one of the ways in which replies put one forward.
fn worded(guess: &str, rng: &mut impl Rng) -> String {
    const FRAMES: [&str; 14] = [
        "@",
        "@ ",
        "@\n",
        "@ or ",
        "@, ",
        "So @ = 24.\n",
        "Answer: @\n",
        "#### @\n",
        "<answer>@</answer>",
        "\\boxed{@}",
        "@ = \\boxed{24}\n",
        "<think>@</think>",
        "{\"answer\": \"@\"}\n",
        "所以@。\nHope that helps!\n",
    ];
    FRAMES.choose(rng).unwrap().replace('@', guess)
}

#[test]
fn no_expression_is_accepted_for_a_hand_without_a_solution() {
    let (mut solver, mut rng, mut refused) = (Solver::new(), rng(), 0);
    for _ in 0..1_000 {
        let puzzle = puzzle(WHOLE_CARDS, 3, 0.3, &mut rng);
        if solver.is_solvable(&puzzle).unwrap() {
            continue;
        }
        for _ in 0..10 {
            let mut cards = puzzle.cards().to_vec();
            cards.shuffle(&mut rng);
            let guess = |_| {
                worded(&Tree::random(&cards, &mut rng).text(), &mut rng)
                    .replace("= 24", &format!("= {}", puzzle.target()))
            };
            let reply: String = (0..1 + refused % 3).map(guess).collect();
            assert!(!check(&reply, &puzzle, Faces::Ranked).is_correct(), "{reply} for {puzzle:?}");
            assert!(!judge_steps(&mut solver, &reply, &puzzle, refused % 2 == 0).is_correct());
            refused += 1;
        }
    }
    assert!(refused > 3_000);
}

/// Of the replies that differ only in which guess is the right one, at most one is accepted. So a
/// list of guesses is never worth more than one of them.
#[test]
fn adding_guesses_never_helps() {
    let (puzzle, mut rng, mut accepted) = (Puzzle::new([2, 3, 5, 9], 24).unwrap(), rng(), 0);
    for round in 0..5_000 {
        let frames: Vec<String> = (0..2 + round % 3).map(|_| worded("@", &mut rng)).collect();
        let wrong = ["2+3+5+9", "9*3-5+3", "(9-5)*3+2"];
        let wrong: Vec<_> = frames.iter().map(|_| *wrong.choose(&mut rng).unwrap()).collect();
        let reply = |right: usize| -> String {
            let guess = |place: usize| if place == right { crate::GOOD } else { wrong[place] };
            (0..frames.len()).map(|place| frames[place].replace('@', guess(place))).collect()
        };
        let count = (0..frames.len())
            .filter(|&it| check(&reply(it), &puzzle, Faces::Ranked).is_correct())
            .count();
        assert!(count <= 1, "{frames:?}");
        accepted += count;
    }
    assert!(accepted > 2_000);
}

#[test]
fn a_search_is_accepted_with_or_without_its_lists() {
    let (mut solver, mut rng) = (Solver::new(), rng());
    for round in 0..400 {
        let puzzle = if round % 2 == 0 {
            puzzle(ANY_CARDS, 5, 0.0, &mut rng)
        } else {
            puzzle(ANY_CARDS, 3, 0.4, &mut rng)
        };
        let (mut reached, mut steps, mut winnable) =
            (vec![Position::new(puzzle.clone())], Vec::new(), Vec::new());
        for _ in 0..30 {
            let position = reached.choose(&mut rng).unwrap().clone();
            let Some(played) = position.moves().choose(&mut rng).cloned() else { continue };
            let next = position.play(&played);
            steps.push(position.step(&played));
            winnable.push(solver.is_solvable(next.puzzle()).unwrap());
            if next.is_won() {
                break;
            }
            reached.push(next);
        }
        let listed: String =
            steps.iter().map(|step| format!("{step}\nback to: 1/2 -1\n")).collect();
        let bare: String = steps.iter().map(|step| step.equation(Notation::Ascii) + "; ").collect();
        for text in [&listed, &bare] {
            let verdict = judge_steps(&mut solver, text, &puzzle, true);
            let found = verdict.steps.as_ref().unwrap();
            assert_eq!(found.wrong_step, None, "{text} for {puzzle:?}: {verdict}");
            if text == &listed && !puzzle.rules().ops.contains(Op::Join) {
                let labels: Vec<_> =
                    found.labels.iter().filter_map(|label| label.winnable).collect();
                assert_eq!(labels, winnable, "{text} for {puzzle:?}");
            }
        }
    }
}

/// Pieces of the fuzzer's dictionary in random order. `MAKE24_SOUPS` sets how many replies.
#[test]
fn any_soup_of_pieces_gets_a_sound_verdict() {
    let unescape = |line: &str| {
        let mut parts = line[1..line.len() - 1].split(r"\x");
        let mut bytes = parts.next().unwrap().replace(r"\\", r"\").into_bytes();
        for part in parts {
            bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
            bytes.extend(part[2..].bytes());
        }
        String::from_utf8(bytes).unwrap()
    };
    let words = include_str!("../../fuzz/words.dict").lines().map(unescape);
    let signs = "0112235+-*/()==  \n,.:;!{}[]<>\\#xaQ".repeat(3);
    let pieces: Vec<String> = words.chain(signs.chars().map(String::from)).collect();
    let wide = "powers factorials roots negation join";
    let (mut solver, mut rng) = (Solver::new(), rng());
    for _ in 0..std::env::var("MAKE24_SOUPS").map_or(30_000, |it| it.parse().unwrap()) {
        let length = rng.random_range(1..20);
        let reply: String =
            (0..length).map(|_| pieces.choose(&mut rng).unwrap().as_str()).collect();
        let hands = [
            ("1 5 2", "", false),
            ("0 1", wide, false),
            ("1 2 2", wide, true),
            ("1 2 1/2 -2 12", "countdown in-order", true),
        ];
        let (hand, rules, solvable) = *hands.choose(&mut rng).unwrap();
        let flags =
            ["", "steps", "backtracking", "strict", "thinking steps"].choose(&mut rng).unwrap();
        let (puzzle, options) = crate::question(hand, &format!("{rules} {flags}"));
        let verdict =
            judge(&mut solver, &reply, &puzzle, Faces::Ranked, Some(solvable), options).unwrap();
        assert!(!verdict.is_correct() || verdict.value == solvable.then(|| 24.into()), "{reply:?}");
        assert!(!verdict.message.is_empty());
    }
}

#[test]
fn a_short_reply_is_judged_as_it_is_after_an_empty_line() {
    let pieces: Vec<_> = "2|3|5|9|24|(9-5)|*3*2|+|-|*|/|(|)| |=|!|.|,|$|×|−|÷".split('|').collect();
    let (mut rng, mut correct) = (rng(), 0);
    for round in 0..6_000 {
        let mut piece = |_| *pieces.choose(&mut rng).unwrap();
        let [start, end] =
            [round % 3, round / 3 % 4].map(|count| (0..count).map(&mut piece).collect::<String>());
        let reply = format!("<answer>{start}{}{end}</answer>", ["", crate::GOOD][round / 12 % 2]);
        for flags in ["", "strict"] {
            let verdict = crate::verdict("2 3 5 9", flags, &reply);
            assert_eq!(verdict, crate::verdict("2 3 5 9", flags, &format!("\n{reply}")), "{reply}");
            correct += usize::from(verdict.is_correct());
        }
    }
    assert!(correct > 500, "{correct}");
}
