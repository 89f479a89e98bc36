//! Hands too large to take in at a glance.
//!
//! A person first makes moves that come readily, until four numbers are left. The ease of the hand
//! is then the average ease of where that leads. A fixed number of positions stands for all of
//! them, so the work is bounded for any hand.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use frac_core::Frac;
use make24_expr::Basic;
use make24_solver::{GaveUp, Puzzle, Rules, Solver};

use super::Routes;
use super::model::{self, SPAN, Scorer, Tally};

/// The positions kept at each stage, times the square of their size.
const EFFORT: usize = 2048;
/// The same where some card is past 64 bits, which makes every step many times dearer.
const EFFORT_WITH_BIG_CARDS: usize = 256;

/// This many fill a table of a few megabytes.
const MOST_ENDINGS: usize = 28_000;

/// The ease of positions of four numbers, with `None` for those that are lost.
pub(super) type Endings = HashMap<Puzzle, Option<f64>>;

/// Where the likely openings of a hand lead.
pub(super) struct Outlook {
    pub ease: f64,
    /// The chance that an opening leaves the target in reach.
    pub alive: f64,
}

/// Numbers in ascending order, and the chance that a person arrives at them.
struct Position {
    numbers: Vec<Frac>,
    chance: f64,
}

/// Replaces the numbers at two places by a result, or sets the number at one place aside.
struct Move<'a> {
    from: &'a [Frac],
    places: [usize; 2],
    result: Option<Frac>,
    chance: f64,
}

pub(super) fn survey(
    solver: &mut Solver,
    puzzle: &Puzzle,
    scorer: &Scorer,
    endings: &mut Endings,
) -> Result<Outlook, GaveUp> {
    let mut numbers = puzzle.cards().to_vec();
    numbers.sort();
    let is_big = numbers.iter().any(|card| card.to_pair().is_none());
    let effort = if is_big { EFFORT_WITH_BIG_CARDS } else { EFFORT };
    let mut positions = vec![Position { numbers, chance: 1.0 }];
    for size in (SPAN..puzzle.cards().len()).rev() {
        let mut moves = Vec::new();
        positions.iter().for_each(|it| it.list_moves(puzzle.rules(), scorer, &mut moves));
        positions = sample(&moves, effort.div_ceil(size * size));
    }

    if endings.len() > MOST_ENDINGS {
        endings.clear();
    }
    let mut outlook = Outlook { ease: 0.0, alive: 0.0 };
    for Position { numbers, chance } in positions {
        // Nobody plays on with a number that has outgrown the limit on cards.
        let Ok(rest) = Puzzle::new(numbers, puzzle.target()) else { continue };
        let ease = match endings.entry(rest.with_rules(puzzle.rules())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let routes = Routes::find(solver, new.key(), scorer)?;
                *new.insert(routes.map(|it| it.ease))
            }
        };
        if let Some(ease) = ease {
            outlook.ease += chance * ease;
            outlook.alive += chance;
        }
    }
    Ok(outlook)
}

/// What the ease of a large hand is multiplied by. The figures are chosen, not fitted.
///
/// The chance of hitting a number falls with its size, and a game with larger targets allows more
/// tries. Without that, nearly every Countdown round would be of the same level.
pub(super) fn allowance(target: &Frac) -> f64 {
    0.7 * (target.to_f64().abs() / 24.0).clamp(1.0, 40.0)
}

impl Position {
    /// Appends the legal moves, sharing the chance of this position among them by their odds.
    fn list_moves<'a>(&'a self, rules: Rules, scorer: &Scorer, moves: &mut Vec<Move<'a>>) {
        let (from, start) = (&self.numbers[..], moves.len());
        let is_new = |place: usize, first: usize| place == first || from[place] != from[place - 1];
        for i in (0..from.len()).filter(|&i| is_new(i, 0)) {
            if rules.any_subset {
                moves.push(Move { from, places: [i, i], result: None, chance: 1.0 });
            }
            for j in (i + 1..from.len()).filter(|&j| is_new(j, i + 1)) {
                let (small, large) = (&from[i], &from[j]);
                let turned = [Basic::Sub, Basic::Div].map(|op| (op, small, large));
                let turned = turned.into_iter().filter(|_| small != large);
                for (op, left, right) in
                    Basic::ALL.map(|op| (op, large, small)).into_iter().chain(turned)
                {
                    let Ok(result) = rules.basic_step(op, left, right) else { continue };
                    let mut tally = Tally::default();
                    scorer.step(&mut tally, op.op(), left, right, &result);
                    let chance = model::odds(&tally).max(f64::MIN_POSITIVE);
                    moves.push(Move { from, places: [i, j], result: Some(result), chance });
                }
            }
        }
        let total: f64 = moves[start..].iter().map(|it| it.chance).sum();
        moves[start..].iter_mut().for_each(|it| it.chance = it.chance / total * self.chance);
    }
}

impl Move<'_> {
    fn play(&self, chance: f64) -> Position {
        let kept = self.from.iter().enumerate().filter(|(place, _)| !self.places.contains(place));
        let mut numbers: Vec<Frac> = kept.map(|(_, it)| it).chain(&self.result).cloned().collect();
        numbers.sort();
        Position { numbers, chance }
    }
}

/// Plays all the moves if there are at most `most`, or else a sample taken at even steps of chance.
fn sample(moves: &[Move], most: usize) -> Vec<Position> {
    if moves.len() <= most {
        return moves.iter().map(|it| it.play(it.chance)).collect();
    }
    let stride = moves.iter().map(|it| it.chance).sum::<f64>() / most as f64;
    let mut owed = stride / 2.0;
    let pick = |it: &Move| {
        owed += it.chance;
        let share = libm::floor(owed / stride) * stride;
        owed -= share;
        (share > 0.0).then(|| it.play(share))
    };
    moves.iter().filter_map(pick).collect()
}
