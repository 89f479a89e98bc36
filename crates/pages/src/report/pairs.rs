//! The values that occur, and a heat map of how hands fare by the pairs of them that they hold.

use std::collections::BTreeMap;

use make24_game::{Frac, Language, Record};
use maud::{Markup, html};

use super::text::{percent, span, thousands};
use crate::page::say;

/// Past this many values, their pairs would take too much memory, and all are forgotten.
const MOST_VALUES: usize = 1000;
/// A larger deck has its values grouped into bands.
const MOST_COLUMNS: usize = 25;
const BANDS: usize = 10;
/// With more columns, the map takes the whole width of the page.
const FEW_COLUMNS: usize = 14;

#[derive(Default)]
pub(super) struct Pairs {
    values: BTreeMap<Frac, Value>,
    /// Under the later of two values, then the earlier: the hands with both.
    hands: Vec<Vec<Hands>>,
    has_overflowed: bool,
}

struct Value {
    /// The number of values that came before it.
    index: usize,
    /// The most that one hand holds.
    copies: usize,
}

#[derive(Clone, Copy, Default)]
struct Hands {
    count: u64,
    targets_made: u64,
}

impl Pairs {
    pub fn add(&mut self, record: &Record) {
        if self.has_overflowed {
            return;
        }
        let mut index = |card: &Frac| {
            let new = Value { index: self.values.len(), copies: 0 };
            let value = self.values.entry(card.clone()).or_insert(new);
            value.copies = value.copies.max(record.cards.iter().filter(|&it| it == card).count());
            value.index
        };
        let mut indices: Vec<usize> = record.cards.iter().map(&mut index).collect();
        if self.values.len() > MOST_VALUES {
            return *self = Self { has_overflowed: true, ..Self::default() };
        }
        let new_rows =
            (self.hands.len()..self.values.len()).map(|it| vec![Hands::default(); it + 1]);
        self.hands.extend(new_rows);

        let Some(made) = record.targets_made() else { return };
        indices.sort_unstable();
        let groups = || indices.chunk_by(|a, b| a == b);
        for later in groups() {
            for earlier in
                groups().filter(|it| it[0] < later[0] || it[0] == later[0] && it.len() > 1)
            {
                let hands = &mut self.hands[later[0]][earlier[0]];
                *hands = Hands { count: hands.count + 1, targets_made: hands.targets_made + made };
            }
        }
    }

    /// The values that occur with their copies, as a deck is written, unless they are too many.
    pub fn deck(&self) -> Option<String> {
        let items = self.values.iter().map(|(value, it)| format!("{value}x{}", it.copies));
        (!self.has_overflowed).then(|| items.collect::<Vec<_>>().join(","))
    }

    /// The targets that a hand with a pair makes on average, averaged over the pairs of two bands.
    fn mean(&self, rows: &[(&Frac, &Value)], columns: &[(&Frac, &Value)]) -> Option<f64> {
        let pairs = rows.iter().flat_map(|(_, a)| columns.iter().map(|(_, b)| (a.index, b.index)));
        let hands = pairs.map(|(a, b)| self.hands[a.max(b)][a.min(b)]).filter(|it| it.count > 0);
        let means: Vec<f64> = hands.map(|it| it.targets_made as f64 / it.count as f64).collect();
        (!means.is_empty()).then(|| means.iter().sum::<f64>() / means.len() as f64)
    }

    /// The map, unless all its cells are alike. Each hand was `tried` on that many targets.
    pub fn section(&self, has_target: bool, tried: Option<f64>, language: Language) -> Markup {
        let values: Vec<_> = self.values.iter().collect();
        let width = if values.len() <= MOST_COLUMNS { 1 } else { values.len().div_ceil(BANDS) };
        let bands = || values.chunks(width);
        let cells: Vec<Vec<_>> =
            bands().map(|row| bands().map(|it| self.mean(row, it)).collect()).collect();
        let means = || cells.iter().flatten().flatten().copied();
        let (least, most) = (means().fold(f64::MAX, f64::min), means().fold(0.0, f64::max));
        if least >= most {
            return Markup::default();
        }
        let labels: Vec<_> =
            bands().map(|it| span(it[0].0, "–\u{200b}", it[it.len() - 1].0)).collect();
        let figure = |mean: f64| match tried {
            Some(tried) => percent(mean / tried, usize::from(most / tried < 0.1)),
            None if most < 100.0 => format!("{mean:.1}"),
            None => thousands(mean.round() as u64),
        };
        let meaning = match tried {
            _ if has_target => say!(
                language,
                "Of this file's hands with both cards, the percentage that can be solved.",
                "本文件中同时含有这两张牌的手牌里，有解的百分比。"
            ),
            Some(_) => say!(
                language,
                "The percentage of the targets that this file's hands with both cards make.",
                "本文件中同时含有这两张牌的手牌，能算出的目标数的百分比。"
            ),
            None => say!(
                language,
                "The number of targets that this file's hands with both cards make, on average.",
                "本文件中同时含有这两张牌的手牌，平均能算出的目标数的个数。"
            ),
        };
        html! {
            section.wide[labels.len() > FEW_COLUMNS] #pairs {
                h2 #pairs-heading { (say!(language, "Solvability by pair of cards", "每两张牌的可解性")) }
                p.note {
                    (meaning)
                    @if width > 1 { (say!(language, " A cell averages the pairs that it covers.", "每格是其中各对牌的平均值。")) }
                }
                // A keyboard scrolls only what can take the focus.
                .scrolls role="region" aria-labelledby="pairs-heading" tabindex="0" {
                    table.heat style={ "--columns:" (labels.len() + 1) } {
                        tr { td {} @for label in &labels { th scope="col" { (label) } } }
                        @for (label, row) in labels.iter().zip(&cells) {
                            tr {
                                th scope="row" { (label) }
                                @for mean in row {
                                    td style=[mean.map(|it| shade((it - least) / (most - least)))] {
                                        @if let Some(mean) = mean { (figure(*mean)) }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Colours for a `depth` from 0 to 1, with a contrast of at least 4.5.
fn shade(depth: f64) -> String {
    let lightness = (96.0 - 72.0 * depth).round();
    format!(
        "background:hsl(192 42% {lightness}%){}",
        if lightness < 40.0 { ";color:#fff" } else { "" }
    )
}
