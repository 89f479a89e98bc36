//! The difficulty rating, on known hands and on random puzzles.

use make24_game::{Difficulty, Level, Rater, rate};
use make24_solver::{Frac, Puzzle, Rules, Solver};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn rated(cards: &str, target: &str, rules: Rules) -> Difficulty {
    let cards = cards.split(' ').map(|card| card.parse::<Frac>().unwrap());
    let puzzle = Puzzle::new(cards, target.parse::<Frac>().unwrap()).unwrap().with_rules(rules);
    rate(&mut Solver::new(), &puzzle).unwrap().unwrap()
}

fn classic(cards: &str) -> Difficulty {
    rated(cards, "24", Rules::CLASSIC)
}

#[test]
fn well_known_hands_get_their_levels() {
    for cards in ["24", "4 6", "1 1 4 6", "6 6 6 6", "1 1 1 11 13"] {
        assert_eq!(classic(cards).level, Level::Easy, "{cards}");
    }
    for cards in ["3 3 8 8", "1 5 5 5", "1 3 4 6", "4 4 10 10", "2 7 8 9"] {
        assert_eq!(classic(cards).level, Level::Expert, "{cards}");
    }
}

#[test]
fn countdown_rounds_are_told_apart() {
    let score = |cards, target| rated(cards, target, Rules::COUNTDOWN).score;
    assert!(score("100 5 2 3 7 9", "500") < 0.1);
    assert!(score("100 5 2 3 7 9", "500") < score("100 5 2 3 7 9", "587"));
    assert!(score("25 50 75 100 3 6", "952") > 0.95);
}

#[test]
fn reasons_name_what_matters() {
    let says = |cards, reason: &str| classic(cards).reasons.iter().any(|it| it == reason);
    assert!(says("3 3 8 8", "every route needs a fraction"));
    assert!(says("3 3 8 8", "only one route leads to the target"));
    assert!(says("4 4 10 10", "it goes as far as 100"));
    assert!(says("4 6 7 7", "the likeliest route ends with the factor pair 4 and 6"));
    assert!(says("4 6 7 7", "equal numbers cancel"));
    assert!(says("1 7 8 8", "the likeliest route is mostly adding and subtracting"));
    assert!(says("5 5 6 8", "the likeliest route is a sum with awkward subtotals"));
    assert!(!says("1 7 8 8", "every route needs a fraction"));
}

#[test]
fn numbers_past_the_range_of_floats_are_rated() {
    let big = "9".repeat(100);
    for count in [2, 6] {
        let cards = format!("4 6{}", format!(" {big}").repeat(count));
        assert!(classic(&cards).score < 0.85, "{count}");
    }
    assert_eq!(rated(&format!("{big} {big} {big} 1"), &big, Rules::CLASSIC).level, Level::Easy);
}

#[test]
fn twenty_cards_are_rated() {
    let cards: Vec<String> = (1..=20).map(|card| card.to_string()).collect();
    assert!(
        classic(&cards.join(" ")).score < rated(&cards.join(" "), "9973", Rules::CLASSIC).score
    );
}

#[test]
fn exactly_the_solvable_puzzles_are_rated_whatever_the_order_of_their_cards() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let (mut solver, mut rater) = (Solver::new(), Rater::default());
    let mut no_sums = Rules::CLASSIC;
    no_sums.ops = "-*".parse().unwrap();
    let mut solvable = 0;
    for _ in 0..400 {
        let card = |random: &mut ChaCha8Rng| {
            let denominator = if random.random_ratio(1, 10) { 2 } else { 1 };
            Frac::new(random.random_range(-3..14), denominator).unwrap()
        };
        let mut cards: Vec<_> = (0..random.random_range(1..7)).map(|_| card(&mut random)).collect();
        let target = card(&mut random);
        let rules = [Rules::CLASSIC, Rules::WHOLE, Rules::COUNTDOWN, no_sums];
        let rules = *rules.choose(&mut random).unwrap();
        let puzzle = Puzzle::new(&cards, &target).unwrap().with_rules(rules);
        let difficulty = rater.rate(&mut solver, &puzzle).unwrap();
        assert_eq!(difficulty.is_some(), solver.is_solvable(&puzzle).unwrap(), "{puzzle:?}");

        cards.shuffle(&mut random);
        let shuffled = Puzzle::new(&cards, &target).unwrap().with_rules(rules);
        assert_eq!(rate(&mut Solver::new(), &shuffled).unwrap(), difficulty, "{puzzle:?}");
        if let Some(Difficulty { score, level, reasons, .. }) = difficulty {
            assert!((0.0..=1.0).contains(&score) && level == Level::of(score), "{puzzle:?}");
            assert!(reasons.len() >= 2, "{puzzle:?}");
            solvable += 1;
        }
    }
    assert!(solvable > 100);
}
