//! Bar charts. They are tables with every figure written out, so they need no script or pointer.

use std::collections::BTreeMap;

use make24_game::{Language, Level, Rating};
use maud::{Markup, html};

use super::text::{span, thousands};
use crate::page::badge;

const MOST_BARS: u64 = 16;
/// Each bound between levels falls between two of this many bars.
const SCORE_BARS: usize = 20;

/// How often each count occurs.
#[derive(Default)]
pub(super) struct Counts(BTreeMap<u64, u64>);

impl Counts {
    pub fn add(&mut self, count: u64) {
        *self.0.entry(count).or_default() += 1;
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// A bar for each count where they are few, else bars that double in width.
    pub fn long_tail(&self) -> Markup {
        match self.ends() {
            (least, most) if most - least < MOST_BARS => self.chart(least..=most),
            (_, most) => {
                let doublings = (most.ilog2() + 1).div_ceil(MOST_BARS as u32) as usize;
                self.chart((0..=most.ilog2()).step_by(doublings).map(|power| 1 << power))
            }
        }
    }

    /// Bars of one round width.
    pub fn spread(&self) -> Markup {
        let (least, most) = self.ends();
        let mut widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let width = widths.find(|width| most / width - least / width < MOST_BARS).unwrap_or(most);
        self.chart((least / width..=most / width).map(|bar| bar * width))
    }

    fn ends(&self) -> (u64, u64) {
        let mut counts = self.0.keys().copied();
        let least = counts.next().unwrap_or(0);
        (least, counts.next_back().unwrap_or(least))
    }

    /// Each bar reaches from one of `starts` to just below the next, within the counts that occur.
    fn chart(&self, starts: impl Iterator<Item = u64>) -> Markup {
        let (least, most) = self.ends();
        let mut starts: Vec<u64> = starts.filter(|&start| start > least).collect();
        starts.insert(0, least);
        let lasts = starts[1..].iter().map(|next| next - 1).chain([most]);
        let bar = |(&first, last)| Bar {
            label: span(thousands(first), "–", thousands(last)),
            length: self.0.range(first..=last).map(|(_, times)| times).sum(),
            level: None,
        };
        chart(&starts.iter().zip(lasts).map(bar).collect::<Vec<_>>())
    }
}

/// How often each score and each level occurs.
#[derive(Default)]
pub(super) struct Scores {
    bars: [u64; SCORE_BARS],
    levels: BTreeMap<Level, u64>,
}

impl Scores {
    pub fn add(&mut self, rating: &Rating) {
        let thousandths = (rating.score * 1000.0).round() as usize;
        self.bars[thousandths.min(999) * SCORE_BARS / 1000] += 1;
        *self.levels.entry(rating.level).or_default() += 1;
    }

    pub fn total(&self) -> u64 {
        self.bars.iter().sum()
    }

    pub fn chart(&self, language: Language) -> Markup {
        let start = |bar: usize| bar as f64 / SCORE_BARS as f64;
        let bar = |(bar, &length)| {
            let last = if bar + 1 == SCORE_BARS { 1.0 } else { start(bar + 1) - 0.001 };
            Bar {
                label: format!("{:.3}–{last:.3}", start(bar)),
                length,
                level: Some(Level::of(start(bar))),
            }
        };
        html! {
            (chart(&self.bars.iter().enumerate().map(bar).collect::<Vec<_>>()))
            p.legend {
                @for level in Level::ALL {
                    (badge(*level, Some(thousands(*self.levels.get(level).unwrap_or(&0))), language))
                }
            }
        }
    }
}

struct Bar {
    label: String,
    length: u64,
    level: Option<Level>,
}

fn chart(bars: &[Bar]) -> Markup {
    let longest = bars.iter().map(|bar| bar.length).fold(1, u64::max);
    html! {
        table.bars {
            @for Bar { label, length, level } in bars {
                tr class=[level] {
                    th scope="row" { (label) }
                    td style=(format!("--length:{:.3}", *length as f64 / longest as f64)) {
                        @if *length > 0 { i {} }
                        span { (thousands(*length)) }
                    }
                }
            }
        }
    }
}
