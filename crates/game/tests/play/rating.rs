//! The rating: its levels in every game, and its reasons.

use make24_game::{
    Difficulty, Distinct, GenerateError, GenerateOptions, Language, Level, Position, Puzzle,
    PuzzleSet, Remark, Rules, Solver, rate,
};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::{countdown, puzzle, random_puzzles};

fn rated(puzzle: &Puzzle) -> Difficulty {
    rate(&mut Solver::new(), puzzle).unwrap().unwrap()
}

/// The solvable classic hands, in ascending order, with their ratings.
fn classic_hands() -> Vec<(Puzzle, Difficulty)> {
    let hands =
        (0..13_i32.pow(4)).map(|it| [3, 2, 1, 0].map(|place| it / 13_i32.pow(place) % 13 + 1));
    let mut solver = Solver::new();
    let puzzles = hands.filter(|hand| hand.is_sorted()).map(|hand| Puzzle::new(hand, 24).unwrap());
    puzzles.filter_map(|it| rate(&mut solver, &it).unwrap().map(|rating| (it, rating))).collect()
}

/// The weights were fitted to these scores, and published sets were filtered by them.
#[test]
fn classic_scores_are_those_of_the_first_release() {
    let hands = classic_hands();
    let weighted =
        hands.iter().zip(1..).map(|((_, it), place)| place * (it.score * 1000.0).round() as u64);
    assert_eq!((hands.len(), weighted.sum::<u64>()), (1362, 501_319_927));
}

#[test]
fn well_known_hands_get_their_levels() {
    for cards in ["24", "4 6", "1 1 4 6", "6 6 6 6", "1 1 1 11 13"] {
        assert_eq!(rated(&puzzle(cards)).level, Level::Easy, "{cards}");
    }
    for cards in
        ["3 3 8 8", "1 5 5 5", "1 3 4 6", "4 4 10 10", "2 7 8 9", "1 1 5 8 = 10", "3 4 7 8 = 10"]
    {
        assert_eq!(rated(&puzzle(cards)).level, Level::Expert, "{cards}");
    }
    assert_eq!(rated(&countdown("100 5 2 3 7 9 = 500")).level, Level::Easy);
    assert_eq!(rated(&countdown("25 50 75 100 3 6 = 952")).level, Level::Expert);
}

#[test]
fn every_level_holds_a_fair_share_of_the_puzzles_that_each_game_deals() {
    let presets =
        ["classic", "whole", "make10", "krypto", "countdown"].map(|it| json!({"rules": it}));
    let others = [
        json!({"size": 3}),
        json!({"size": 5}),
        json!({"rules": "countdown", "large": 1}),
        json!({"values": "1..99", "targets": "10..100"}),
    ];
    for game in presets.into_iter().chain(others) {
        let options: GenerateOptions = serde_json::from_value(game.clone()).unwrap();
        let deal =
            |count| PuzzleSet::new(GenerateOptions { count: Some(count), ..options.clone() });
        let set = match deal(1200) {
            Err(GenerateError::TooFew { exist, .. }) => deal(exist),
            set => set,
        };
        let mut counts = [0; 4];
        set.unwrap()
            .for_each(|it| counts[it.unwrap().answer.difficulty.unwrap().level as usize] += 1);
        let shares = counts.map(|count| f64::from(count) / f64::from(counts.iter().sum::<i32>()));
        assert!(shares.iter().all(|share| (0.08..=0.45).contains(share)), "{game}: {shares:?}");
    }
}

#[test]
fn a_large_tile_times_a_small_one_and_any_other_tiles_is_never_above_medium() {
    let mut tiles: Vec<i32> = (1..=10).chain(1..=10).chain([25, 50, 75, 100]).collect();
    let (mut random, mut tried) = (ChaCha8Rng::seed_from_u64(13), 0);
    while tried < 5_000 {
        tiles.shuffle(&mut random);
        if tiles[0] < 25 || tiles[1] > 10 {
            continue;
        }
        // Each of the other four tiles is taken away, left out or added.
        for signs in 0..81 {
            let others = (0..4).map(|it| (signs / 3_i32.pow(it) % 3 - 1) * tiles[2 + it as usize]);
            let target = tiles[0] * tiles[1] + others.sum::<i32>();
            if (101..=999).contains(&target) {
                let round =
                    Puzzle::new(tiles[..6].to_vec(), target).unwrap().with_rules(Rules::COUNTDOWN);
                assert!(rated(&round).level <= Level::Medium, "{round}");
                tried += 1;
            }
        }
    }
    assert!(rated(&countdown("7 100 75 4 1 9 = 780")).level <= Level::Medium);
}

#[test]
fn a_wider_rule_makes_a_hand_easier_where_it_helps() {
    let score = |text| rated(&puzzle(text)).score;
    assert!(score("3 3 8 8 = 24 (factorials)") < score("3 3 8 8 = 24"));
    assert!(score("4 1 1 1 = 24 (factorials)") < score("7 9 9 11 = 24 (factorials)"));
    assert!(score("1 2 3 4 = 10 (in-order)") < score("9 9 9 9 = 10 (in-order)"));
}

#[test]
fn reasons_name_what_matters_in_both_languages() {
    for (puzzle, english, chinese) in [
        (puzzle("3 3 8 8"), "you need a fraction on the way", "中间要用到分数"),
        (puzzle("3 3 8 8"), "there is only one solution", "只有一种解法"),
        (
            puzzle("3 3 8 8"),
            "the 8 tempts you to look for a factor pair",
            "8 是目标数的因数，容易把人带偏",
        ),
        (puzzle("4 4 10 10"), "it goes as far as 100", "中间结果大到 100"),
        (puzzle("4 6 7 7"), "you can end with the factor pair 4 and 6", "可以凑成 4 乘 6"),
        (puzzle("4 6 7 7"), "equal numbers cancel", "相同的数可以抵消"),
        (puzzle("1 7 8 8"), "it is mostly adding and subtracting", "主要靠加减"),
        (puzzle("5 5 6 8"), "it is a sum with awkward subtotals", "要连加几个数，中间的和不好认"),
        (
            puzzle("1 1 1 1 = 24 (factorials)"),
            "the easiest way ends with a factorial",
            "最容易想到的解法最后一步是阶乘",
        ),
        (
            countdown("7 100 2 2 3 3 = 705"),
            "you make 700 first, then add or subtract",
            "要先算出 700，再做加减",
        ),
        (
            countdown("25 50 75 100 3 6 = 952"),
            "none of the usual approaches works",
            "常用的思路都行不通",
        ),
    ] {
        let difficulty = rated(&puzzle);
        let place = difficulty.reasons_in(Language::English).iter().position(|it| it == english);
        let place = place.unwrap_or_else(|| panic!("{puzzle}: {difficulty}"));
        assert_eq!(difficulty.reasons_in(Language::Chinese)[place], chinese);
    }
}

#[test]
fn reasons_agree_with_the_solutions() {
    let mut solver = Solver::new();
    for (puzzle, Difficulty { reasons, .. }) in classic_hands() {
        let solutions = solver.solve_all(&puzzle, Distinct::Essential).unwrap();
        assert!(!reasons.contains(&Remark::OneSolution) || solutions.len() == 1, "{puzzle}");
        assert_eq!(
            reasons.contains(&Remark::NeedsFraction),
            solutions.needs_fractions(),
            "{puzzle}"
        );
        if reasons.contains(&Remark::WideChoice) {
            let start = Position::new(puzzle);
            let mut next = start.moves().into_iter().map(|it| start.play(&it));
            assert!(
                next.by_ref().filter(|it| solver.is_solvable(it.puzzle()).unwrap()).count() >= 5
            );
        }
    }
}

#[test]
fn a_stored_rating_reads_back_with_the_same_words() {
    let difficulty = rated(&puzzle("4 4 10 10"));
    let stored = serde_json::to_string(&difficulty).unwrap();
    let read: Difficulty = serde_json::from_str(&stored).unwrap();
    assert_eq!((read.to_string(), read.level), (difficulty.to_string(), Level::Expert));
}

#[test]
fn huge_numbers_and_huge_hands_are_rated() {
    let big = "9".repeat(100);
    for count in [2, 6] {
        let cards = format!("4 6{}", format!(" {big}").repeat(count));
        assert!(rated(&puzzle(&cards)).score < 0.85, "{count}");
    }
    assert_eq!(rated(&puzzle(&format!("{big} {big} {big} 1 = {big}"))).level, Level::Easy);
    let twenty = |target| rated(&Puzzle::new(1..=20, target).unwrap()).score;
    assert!(twenty(24) < twenty(9973));
    assert!(rated(&countdown("65535 65534 65533 3 2 1 = 4294770690")).score < 1.0);
}

#[test]
fn exactly_the_solvable_puzzles_are_rated_whatever_the_order_of_their_cards() {
    let (mut random, mut solver, mut solvable) = (ChaCha8Rng::seed_from_u64(6), Solver::new(), 0);
    for puzzle in random_puzzles(6, 800) {
        let difficulty = rate(&mut solver, &puzzle).unwrap();
        assert_eq!(difficulty.is_some(), solver.is_solvable(&puzzle).unwrap(), "{puzzle}");

        let mut cards = puzzle.cards().to_vec();
        if !puzzle.rules().in_order {
            cards.shuffle(&mut random);
        }
        let shuffled = Puzzle::new(cards, puzzle.target()).unwrap().with_rules(puzzle.rules());
        assert_eq!(rate(&mut Solver::new(), &shuffled).unwrap(), difficulty, "{puzzle}");
        if let Some(Difficulty { score, level, reasons, .. }) = difficulty {
            assert!((0.0..=1.0).contains(&score) && level == Level::of(score), "{puzzle}");
            assert!(!reasons.is_empty(), "{puzzle}");
            solvable += 1;
        }
    }
    assert!(solvable > 200, "{solvable}");
}

#[test]
fn a_set_keeps_to_its_levels_even_if_its_rows_need_no_rating() {
    for &level in Level::ALL {
        let mut options = GenerateOptions { count: Some(20), ..Default::default() };
        (options.deal.difficulty, options.unrated.0) = (vec![level], true);
        for dealt in PuzzleSet::new(options).unwrap() {
            let puzzle = dealt.unwrap().answer.puzzle;
            assert_eq!(rated(&puzzle).level, level, "{puzzle}");
        }
    }
}
