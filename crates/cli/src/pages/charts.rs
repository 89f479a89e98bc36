//! The charts of a report. They are plain HTML, so they need no script, and they wrap and print.

use std::collections::BTreeSet;

use frac_core::Frac;
use make24_game::{Level, Rating};
use maud::{Markup, html};

use super::thousands;

const MOST_BARS: u64 = 12;
/// Each bound between levels falls between two of this many bars.
const SCORE_BARS: usize = 20;
/// A larger deck has its values grouped into bands.
const MOST_BANDS: usize = 25;
/// With more bands, a cell has no room for its figure.
const MOST_BANDS_WITH_FIGURES: usize = 14;

/// How often each count occurs: a bar for each where they are few, else bars that double in width.
pub(super) fn long_tail(counts: &[u64]) -> Markup {
    let most = counts.iter().copied().max().unwrap_or(1);
    if most <= MOST_BARS {
        return histogram(counts, &(1..=most).collect::<Vec<_>>());
    }
    let doublings = (most.ilog2() + 1).div_ceil(MOST_BARS as u32) as usize;
    histogram(counts, &(0..=most.ilog2()).step_by(doublings).map(|it| 1 << it).collect::<Vec<_>>())
}

/// How often each count occurs, in bars of one round width.
pub(super) fn spread(counts: &[u64]) -> Markup {
    let most = counts.iter().copied().max().unwrap_or(0);
    let mut widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let width = widths.find(|width| most / width < MOST_BARS).unwrap_or(most);
    histogram(counts, &(0..=most / width).map(|bar| bar * width).collect::<Vec<_>>())
}

/// Each bar reaches from one of `starts` to just below the next.
fn histogram(counts: &[u64], starts: &[u64]) -> Markup {
    let mut heights = vec![0; starts.len()];
    for count in counts {
        heights[starts[1..].partition_point(|start| start <= count)] += 1;
    }
    let has_ranges = starts.windows(2).any(|pair| pair[1] - pair[0] > 1);
    html! {
        ol.bars.edges[has_ranges] {
            @for (&start, &height) in starts.iter().zip(&heights) {
                li style=(bar_style(height, &heights)) title={ (thousands(height)) " hands" } {
                    span.count { (brief(height)) }
                    span.label { (brief(start)) }
                }
            }
        }
    }
}

/// How often each score occurs, coloured by level.
pub(super) fn scores(ratings: &[&Rating]) -> Markup {
    let mut heights = [0; SCORE_BARS];
    for rating in ratings {
        let thousandths = (rating.score * 1000.0).round() as usize;
        heights[(thousandths.min(999)) * SCORE_BARS / 1000] += 1;
    }
    html! {
        ol.bars.edges {
            @for (bar, &height) in heights.iter().enumerate() {
                @let start = bar as f64 / SCORE_BARS as f64;
                li.(Level::of(start)) style=(bar_style(height, &heights))
                    title={ (thousands(height)) " hands" } {
                    @if bar % 4 == 0 { span.label { (start) } }
                }
            }
        }
        p.legend {
            @for &level in Level::ALL {
                @let hands = ratings.iter().filter(|rating| rating.level == level).count();
                span.level.(level) { (level) " " (thousands(hands)) }
            }
        }
    }
}

fn bar_style(height: u64, heights: &[u64]) -> String {
    let tallest = heights.iter().copied().fold(1, u64::max);
    format!("height:{:.1}%", 100.0 * height as f64 / tallest as f64)
}

/// A number that fits above a bar.
fn brief(number: u64) -> String {
    match number {
        ..10_000 => number.to_string(),
        10_000..10_000_000 => format!("{}k", (number + 500) / 1000),
        _ => format!("{}M", number / 1_000_000),
    }
}

/// For each pair of cards, the average share of the hands that hold it. Cards are ascending.
pub(super) fn heat_map(hands: &[(&[Frac], f64)]) -> Markup {
    let values: BTreeSet<&Frac> = hands.iter().flat_map(|&(cards, _)| cards).collect();
    let values: Vec<&Frac> = values.into_iter().collect();
    let width = if values.len() <= MOST_BANDS { 1 } else { values.len().div_ceil(10) };
    let label = |band: &[&Frac]| match band {
        [first, .., last] => format!("{first}–\u{200b}{last}"),
        _ => band[0].to_string(),
    };
    let labels: Vec<String> = values.chunks(width).map(label).collect();

    let mut cells = vec![vec![(0.0, 0u64); labels.len()]; labels.len()];
    for &(cards, share) in hands {
        let band = |card| values.partition_point(|&value| value < card) / width;
        let bands: Vec<usize> = cards.iter().map(band).collect();
        let is_new =
            |place: usize, first: usize| place == first || bands[place] != bands[place - 1];
        for i in (0..bands.len()).filter(|&i| is_new(i, 0)) {
            for j in (i + 1..bands.len()).filter(|&j| is_new(j, i + 1)) {
                let (sum, count) = &mut cells[bands[i]][bands[j]];
                (*sum, *count) = (*sum + share, *count + 1);
            }
        }
    }
    let average = |&(sum, count): &(f64, u64)| (count > 0).then(|| sum / count as f64);
    let averages = || cells.iter().flatten().filter_map(average);
    let (least, most) = (averages().fold(1.0, f64::min), averages().fold(0.0, f64::max));

    let has_figures = labels.len() <= MOST_BANDS_WITH_FIGURES;
    html! {
        table.heat.dense[!has_figures] {
            tr { td {} @for label in &labels { th scope="col" { (label) } } }
            @for (row, label) in labels.iter().enumerate() {
                tr {
                    th scope="row" { (label) }
                    @for (column, other) in labels.iter().enumerate() {
                        @if let Some(share) = average(&cells[row.min(column)][row.max(column)]) {
                            @let depth = if most > least { (share - least) / (most - least) } else { share };
                            @let percent = format!("{:.0}", 100.0 * share);
                            td.dark[depth > 0.72] style=(shade(depth))
                                title={ (label) " and " (other) ": " (percent) "%" } {
                                @if has_figures { (percent) }
                            }
                        } @else {
                            td {}
                        }
                    }
                }
            }
        }
        p.note { (format!("From {:.0}% (lightest) to {:.0}% (darkest).", 100.0 * least, 100.0 * most)) }
    }
}

fn shade(depth: f64) -> String {
    format!("background:hsl(192 42% {:.0}%)", 96.0 - 72.0 * depth)
}
