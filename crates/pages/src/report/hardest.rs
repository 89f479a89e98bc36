//! The puzzles with the highest scores or, for a range of targets, the hands that make the fewest.

use make24_game::{Language, Record};
use maud::{Markup, html};

use super::text::{Noun, readable};
use crate::cards;
use crate::page::{badge, say};

const PLACES: usize = 10;

/// The hardest first. Of two that are as hard, the earlier stays ahead.
#[derive(Default)]
pub(super) struct Hardest(Vec<Entry>);

struct Entry {
    hardness: f64,
    record: Record,
    is_in_lookup: bool,
}

impl Hardest {
    pub fn add(&mut self, record: &Record, is_in_lookup: bool) {
        let hardness = match (&record.target, &record.difficulty, record.targets_made()) {
            (None, _, Some(made)) => -(made as f64),
            (_, Some(Some(rating)), Some(1)) => rating.score,
            _ => return,
        };
        let place = self.0.partition_point(|it| it.hardness >= hardness);
        if place < PLACES {
            self.0.insert(place, Entry { hardness, record: record.clone(), is_in_lookup });
            self.0.truncate(PLACES);
        }
    }

    /// A hand for the look-up to begin with.
    pub fn example(&self) -> Option<String> {
        self.0.iter().find(|it| it.is_in_lookup).map(|it| cards::joined(&it.record.cards, " "))
    }

    pub fn section(&self, noun: Noun, language: Language) -> Markup {
        let many = noun.unit(2, language);
        html! {
            @if !self.0.is_empty() {
                section #hardest {
                    h2 { (say!(language, "The hardest {many}", "最难的题目")) }
                    ol.hardest {
                        @for (place, Entry { record, .. }) in self.0.iter().enumerate() {
                            li { (cards::hand(&record.cards, false, place)) (findings(record, noun, language)) }
                        }
                    }
                }
            }
        }
    }
}

fn findings(record: &Record, noun: Noun, language: Language) -> Markup {
    let solution = record.solutions.iter().flatten().next();
    html! {
        span.solution {
            @if let Some(target) = &record.target {
                @if let Some(solution) = solution { (readable(solution, record)) }
                @if noun == Noun::Puzzle { " =\u{a0}" (target) }
            } @else {
                (makes(record.targets_made().unwrap_or(0), language))
            }
        }
        @if let Some(Some(rating)) = &record.difficulty {
            (badge(rating.level, Some(format!("{:.3}", rating.score)), language))
        }
    }
}

/// What a hand does with a range of targets.
pub(super) fn makes(targets: u64, language: Language) -> String {
    let targets = Noun::Target.counted(targets, language);
    say!(language, "makes {targets}", "能算出 {targets}")
}
