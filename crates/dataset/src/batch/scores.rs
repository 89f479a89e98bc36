//! The summary of an evaluation: accuracy, pass@k, and where the replies went wrong.

use std::collections::BTreeMap;
use std::convert::Infallible;

use hashbrown::HashMap;
use make24_game::{Cards, JudgeOptions, Level, Reason};
use serde::Serialize;

use super::{Batch, BatchSummary, Key, key};
use crate::ReadError;
use crate::parallel::map_in_order;
use crate::read::Entry;
use crate::summary::is_zero;

/// How well a file of replies does. Replies to the same puzzle are its samples.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// The number of replies that were judged.
    pub replies: u64,
    /// The number of different puzzles.
    pub puzzles: u64,
    /// The share of replies that are correct.
    pub accuracy: f64,
    /// For each power of two k up to the fewest samples, the unbiased estimate of the chance that
    /// one of k replies to a puzzle is correct.
    pub pass_at: BTreeMap<u64, f64>,
    /// How many replies got each reason.
    pub reasons: BTreeMap<&'static str, u64>,
    /// The scores at each level of difficulty, and for `unsolvable` and `unrated` puzzles.
    #[serde(serialize_with = "as_map")]
    pub levels: Vec<(&'static str, LevelScores)>,
    /// The number of rows that were bad, which count nowhere else.
    #[serde(skip_serializing_if = "is_zero")]
    pub errors: u64,
    /// The number of rows with a reply that could not be judged within the budget.
    #[serde(skip_serializing_if = "is_zero")]
    pub gave_up: u64,
}

/// The scores of the puzzles of one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelScores {
    /// The number of replies.
    pub replies: u64,
    /// The number of different puzzles.
    pub puzzles: u64,
    /// The share of replies that are correct.
    pub accuracy: f64,
}

fn as_map<S: serde::Serializer>(
    levels: &[(&str, LevelScores)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(levels.iter().copied())
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Samples {
    all: u64,
    correct: u64,
}

/// The reason that each reply of some rows got, and the totals of those rows.
type Verdicts = (Vec<(Key, Reason)>, BatchSummary);

impl Batch<'_> {
    /// Judges every reply and sums them up, in memory that grows only with the number of puzzles.
    pub fn score(self, options: &JudgeOptions) -> Result<(Scores, BatchSummary), ReadError> {
        let (searcher, threads) = (self.common.search.searcher(), self.common.search.threads);
        let start = || {
            let mut searcher = searcher.clone();
            move |Entry { reader, line, row }: Entry<'_>, (verdicts, totals): &mut Verdicts| {
                let outcome = row.and_then(|row| {
                    let hand = reader.hand(row)?;
                    let judged = options.judge(&mut searcher, &hand, &reader.reply(row)?)?;
                    let key = key(&hand, hand.puzzle()?.target());
                    verdicts.extend(
                        judged.verdicts().iter().flatten().map(|it| (key.clone(), it.reason)),
                    );
                    Ok(judged.outcome())
                });
                totals.add_row(line, outcome);
            }
        };
        let (mut reasons, mut totals) = (BTreeMap::new(), BatchSummary::default());
        let mut puzzles = HashMap::<Key, Samples>::new();
        let Ok(()) = self.source.spread(threads, start, |(verdicts, more): &mut Verdicts| {
            totals.add(more);
            for (key, reason) in verdicts.drain(..) {
                *reasons.entry(reason.name()).or_default() += 1;
                puzzles
                    .entry(key)
                    .or_default()
                    .add(Samples { all: 1, correct: (reason == Reason::Ok).into() });
            }
            Ok::<_, Infallible>(())
        })?;

        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let Ok(levels) = map_in_order(&puzzles, threads, || {
            let mut searcher = searcher.clone();
            move |((cards, target, ruleset), _): &(Key, Samples)| {
                let puzzle = Cards::new(&cards[..]).expect("it was a hand").aim_at(target.clone());
                searcher.next_hand();
                Ok::<_, Infallible>(match searcher.rate(&puzzle.with_rules(ruleset.rules)) {
                    Ok(Some(difficulty)) => difficulty.level.name(),
                    Ok(None) => "unsolvable",
                    Err(_) => "unrated",
                })
            }
        });
        let sum = |level: Option<&str>| {
            let (mut samples, mut count) = (Samples::default(), 0);
            for ((_, more), _) in puzzles
                .iter()
                .zip(&levels)
                .filter(|(_, it)| level.is_none_or(|level| level == **it))
            {
                samples.add(*more);
                count += 1;
            }
            LevelScores {
                replies: samples.all,
                puzzles: count,
                accuracy: samples.correct as f64 / samples.all.max(1) as f64,
            }
        };
        let names = Level::NAMES.iter().copied().chain(["unsolvable", "unrated"]);
        let LevelScores { replies, puzzles: count, accuracy } = sum(None);
        let scores = Scores {
            replies,
            puzzles: count,
            accuracy,
            pass_at: pass_at(puzzles.iter().map(|it| it.1)),
            reasons,
            levels: names
                .map(|name| (name, sum(Some(name))))
                .filter(|it| it.1.puzzles > 0)
                .collect(),
            errors: totals.errors,
            gave_up: totals.gave_up,
        };
        Ok((scores, totals))
    }
}

impl Samples {
    fn add(&mut self, more: Self) {
        self.all += more.all;
        self.correct += more.correct;
    }

    /// `1 - C(wrong, k) / C(all, k)`.
    fn pass_at(self, k: u64) -> f64 {
        let wrong = self.all - self.correct;
        1.0 - (0..k)
            .map(|drawn| wrong.saturating_sub(drawn) as f64 / (self.all - drawn) as f64)
            .product::<f64>()
    }
}

fn pass_at(puzzles: impl Iterator<Item = Samples>) -> BTreeMap<u64, f64> {
    // In a fixed order, the rounding of the sum does not depend on that of the rows.
    let (mut kinds, mut count) = (BTreeMap::<Samples, f64>::new(), 0.0);
    for samples in puzzles {
        *kinds.entry(samples).or_default() += 1.0;
        count += 1.0;
    }
    let fewest = kinds.keys().next().map_or(0, |it| it.all);
    let mean =
        |k| kinds.iter().map(|(samples, times)| times * samples.pass_at(k)).sum::<f64>() / count;
    // Twelve places hide the rounding of the products, so that 1/2 shows as 0.5.
    (0..64)
        .map(|power| 1 << power)
        .take_while(|&k| k <= fewest)
        .map(|k| (k, (mean(k) * 1e12).round() / 1e12))
        .collect()
}
