//! Fits the weights of the difficulty rating to the times that people took on classic hands.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use make24_cli::print_line;
use make24_game::Level;
use make24_game::model::{self, FEATURES, Features, WEIGHTS};
use make24_solver::{Frac, Puzzle, Solver};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

const FOLDS: usize = 10;
/// Pulls each weight slightly towards 0, which settles those that few hands bear on.
const RIDGE: f64 = 0.01;

#[derive(Debug, clap::Args)]
pub struct FitRating {
    /// A CSV file with the columns `Puzzles` and `AMT (s)`
    times: PathBuf,
    /// Fail unless the weights in the source are the fitted ones, and rank unseen hands well
    #[arg(long)]
    check: bool,
}

struct Hand {
    routes: Vec<Features>,
    seconds: f64,
    /// The share of hands that took less time, which the score is to predict.
    rank: f64,
}

impl FitRating {
    pub fn run(self) -> Result<()> {
        let hands = self.read().with_context(|| format!("cannot read {}", self.times.display()))?;
        let weights = fit(&hands.iter().collect::<Vec<_>>());
        for ((name, _), weight) in WEIGHTS.iter().zip(weights) {
            print_line(format_args!("    ({name:?}, {weight:.2}),"))?;
        }

        let mut unseen = Vec::new();
        let folds = hands.chunks(hands.len().div_ceil(FOLDS)).enumerate();
        for (fold, held_out) in folds.clone() {
            let others = folds.clone().filter(|it| it.0 != fold).flat_map(|(_, hands)| hands);
            let weights = fit(&others.collect::<Vec<_>>());
            unseen.extend(held_out.iter().map(|hand| hand.predict(&weights).0));
        }
        let seconds: Vec<f64> = hands.iter().map(|hand| hand.seconds).collect();
        let correlation = spearman(&unseen, &seconds);
        let method = format!("{FOLDS}-fold cross-validated on {} hands", hands.len());
        print_line(format_args!("Spearman correlation, {method}: {correlation:.3}"))?;
        for &level in Level::ALL {
            let times =
                unseen.iter().zip(&seconds).filter(|(score, _)| Level::of(**score) == level);
            let mut times: Vec<f64> = times.map(|(_, &seconds)| seconds).collect();
            times.sort_by(f64::total_cmp);
            let median = times.get(times.len() / 2).unwrap_or(&f64::NAN);
            print_line(format_args!("{level:6} {:4} hands, median {median:.1} s", times.len()))?;
        }

        if self.check {
            let agree = WEIGHTS.iter().zip(weights).all(|((_, old), new)| (old - new).abs() < 0.01);
            ensure!(agree, "copy the weights above into crates/game/src/rating/model.rs");
            ensure!(correlation >= 0.85, "the correlation is below 0.85");
        }
        Ok(())
    }

    /// The hands in a shuffled order, since files tend to be sorted by time.
    fn read(&self) -> Result<Vec<Hand>> {
        #[derive(serde::Deserialize)]
        struct Row {
            #[serde(rename = "Puzzles")]
            cards: String,
            #[serde(rename = "AMT (s)")]
            seconds: f64,
        }

        let rows: Vec<Row> =
            csv::Reader::from_path(&self.times)?.deserialize().collect::<Result<_, _>>()?;
        ensure!(rows.len() >= FOLDS * FEATURES, "too few hands to fit {FEATURES} weights");
        let ranks = ranks(&rows.iter().map(|row| row.seconds).collect::<Vec<_>>());
        let mut solver = Solver::new();
        let mut hands = Vec::new();
        for (Row { cards, seconds }, rank) in rows.into_iter().zip(ranks) {
            let numbers = cards.split_whitespace().map(str::parse::<Frac>);
            let puzzle = Puzzle::new(numbers.collect::<Result<Vec<_>, _>>()?, 24)?;
            let routes = model::routes(&mut solver, &puzzle)?;
            ensure!(!routes.is_empty(), "{cards} cannot make 24");
            hands.push(Hand { routes, seconds, rank });
        }
        hands.shuffle(&mut ChaCha8Rng::seed_from_u64(24));
        Ok(hands)
    }
}

impl Hand {
    /// The score under these weights, and its slope along each of them.
    fn predict(&self, weights: &Features) -> (f64, Features) {
        let (mut ease, mut slope) = (0.0, [0.0; FEATURES]);
        for route in &self.routes {
            let odds = (-dot(route, weights)).exp();
            ease += odds;
            slope.iter_mut().zip(route).for_each(|(sum, feature)| *sum += odds * feature);
        }
        let score = model::score(ease);
        (score, slope.map(|sum| sum * score * score))
    }
}

/// Least squares between score and rank, by damped Gauss-Newton steps from all weights at 0.
fn fit(hands: &[&Hand]) -> Features {
    const DAMPING: f64 = 0.1;
    let mut weights = [0.0; FEATURES];
    for _ in 0..100 {
        let mut curvature = [[0.0; FEATURES]; FEATURES];
        let mut gradient = weights.map(|weight| RIDGE * weight);
        for hand in hands {
            let (score, slope) = hand.predict(&weights);
            for i in 0..FEATURES {
                gradient[i] += (score - hand.rank) * slope[i];
                curvature[i]
                    .iter_mut()
                    .zip(slope)
                    .for_each(|(sum, other)| *sum += slope[i] * other);
            }
        }
        // Gauss-Seidel sweeps solve for the step, as the matrix is positive definite.
        let mut step = [0.0; FEATURES];
        for i in (0..FEATURES).cycle().take(200 * FEATURES) {
            let rest = gradient[i] - dot(&curvature[i], &step) - DAMPING * step[i];
            step[i] += rest / (curvature[i][i] + DAMPING);
        }
        weights.iter_mut().zip(step).for_each(|(weight, step)| *weight -= step / 2.0);
    }
    weights
}

fn spearman(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] =
        [a, b].map(|values| ranks(values).iter().map(|rank| rank - 0.5).collect::<Vec<_>>());
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// For each value, the share of values below it, with equal ones counted by half.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let twice =
            sorted.partition_point(|it| it < value) + sorted.partition_point(|it| it <= value);
        twice as f64 / (2 * values.len()) as f64
    };
    values.iter().map(rank).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spearman_shares_ranks_between_ties() {
        assert_eq!(ranks(&[7.0, 1.0, 7.0, 9.0]), [0.5, 0.125, 0.5, 0.875]);
        let correlation = spearman(&[1.0, 2.0, 3.0, 4.0, 5.0], &[5.0, 6.0, 7.0, 8.0, 7.0]);
        assert!((correlation - 0.820_782_68).abs() < 1e-8, "{correlation}");
    }
}
