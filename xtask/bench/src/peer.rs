//! The yardstick: `inrust`, with its best algorithm for each job.

use std::cell::OnceCell;
use std::hint::black_box;
use std::rc::Rc;
use std::time::{Duration, Instant};

use inrust::calc24::{self, Calc24Algo, Rational};
use make24_solver::{Frac, Puzzle};

use crate::job::{Call, median};

/// A job for the peer. It is timed anew for each row, as the speed of a shared machine drifts.
pub struct Peer {
    puzzles: Vec<(Vec<Rational>, Rational)>,
    lists_all: bool,
    contenders: OnceCell<Vec<Calc24Algo>>,
}

const ALGORITHMS: [Calc24Algo; 4] =
    [calc24::DynProg, calc24::SplitSet, calc24::Inplace, calc24::Construct];

impl Peer {
    pub fn new(puzzles: &[Puzzle], call: Call) -> Rc<Self> {
        let convert = |number: &Frac| {
            let whole = number.to_i64().and_then(|whole| i32::try_from(whole).ok());
            Rational::from(whole.expect("the peer takes 32-bit integers"))
        };
        let puzzle = |it: &Puzzle| (it.cards().iter().map(convert).collect(), convert(it.target()));
        let puzzles = puzzles.iter().map(puzzle).collect();
        Rc::new(Self { puzzles, lists_all: call == Call::All, contenders: OnceCell::new() })
    }

    pub fn time(&self) -> Duration {
        let time = |&algorithm| {
            let run = || {
                self.puzzles
                    .iter()
                    .for_each(|(cards, target)| self.solve(cards, target, algorithm));
                Ok(())
            };
            median(run).unwrap_or_default()
        };
        self.contenders.get_or_init(|| self.contenders()).iter().map(time).min().unwrap_or_default()
    }

    /// The algorithms within half again of the best on a smaller trial. The others can take hours.
    fn contenders(&self) -> Vec<Calc24Algo> {
        let most_cards = if self.puzzles.len() == 1 { 6 } else { usize::MAX };
        let sample = || self.puzzles.iter().step_by(self.puzzles.len().div_ceil(100));
        let mut best = Duration::from_secs(3_600);
        let mut trials = Vec::new();
        for algorithm in ALGORITHMS.into_iter().rev() {
            let start = Instant::now();
            for (cards, target) in sample().take_while(|_| start.elapsed() < 2 * best) {
                self.solve(&cards[..cards.len().min(most_cards)], target, algorithm);
            }
            best = best.min(start.elapsed());
            trials.push((algorithm, start.elapsed()));
        }
        trials.into_iter().filter(|it| it.1 <= best.mul_f64(1.5)).map(|it| it.0).collect()
    }

    fn solve(&self, cards: &[Rational], target: &Rational, algorithm: Calc24Algo) {
        if self.lists_all {
            black_box(calc24::calc24_coll(target, cards, algorithm));
        } else {
            black_box(calc24::calc24_first(target, cards, algorithm));
        }
    }
}
