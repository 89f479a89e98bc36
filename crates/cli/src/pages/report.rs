//! A table as a page of totals and charts.

use frac_core::Frac;
use make24_dataset::{SavedTable, Summary};
use make24_expr::Faces;
use make24_game::{Record as SavedHand, rules_in_words};
use make24_solver::Rules;
use maud::{Markup, html};

use super::{Language, cards, charts, lookup, page, thousands};

const HARDEST_HANDS: usize = 10;

pub(crate) struct Report<'a> {
    pub table: &'a SavedTable,
    pub title: Option<&'a str>,
    /// The table's own rules, or those that were assumed for want of them.
    pub rules: Rules,
    pub faces: Faces,
}

impl Report<'_> {
    pub fn render(&self) -> String {
        let hands = &self.table.hands;
        let title = self.title.map_or_else(|| self.usual_title(), str::to_owned);
        let hardest = self.hardest();
        let body = html! {
            main {
                header {
                    h1 { (title) }
                    @if self.table.distinct.is_some() || self.table.ruleset.stated().is_some() { p { (rules_in_words(self.rules, Language::English)) } }
                }
                (self.totals())
                (lookup::section(hands, hardest.first().unwrap_or(&&hands[0]), self.faces))
                @if self.table.target.is_some() {
                    (self.solution_counts())
                    (self.difficulty())
                } @else {
                    (self.target_counts())
                }
                @if hands[0].cards.len() > 1 { (self.pairs()) }
                @if !hardest.is_empty() { (self.hardest_section(&hardest)) }
                footer.note {
                    "The charts count each set of cards once, whatever its order."
                    @if self.table.distinct.is_none() && self.table.ruleset.stated().is_none() && self.table.target.is_some() {
                        " The file does not state its rules, so what it lacks was worked out under "
                        "these: " (rules_in_words(self.rules, Language::English))
                    }
                }
            }
        };
        page(Language::English, &title, include_str!("report.css"), body)
    }

    fn usual_title(&self) -> String {
        let hands = &self.table.hands;
        let goal = match (&self.table.target, self.table.targets) {
            (Some(target), _) => target.to_string(),
            (None, Some(it)) => format!("{} to {}", it.range().start(), it.range().end()),
            (None, None) => "a range of targets".into(),
        };
        let size = hands[0].cards.len();
        let highest =
            hands.iter().map(|hand| &hand.cards[size - 1]).max().unwrap_or(&Frac::ZERO).clone();
        let noun = if size == 1 { "card" } else { "cards" };
        format!("Making {goal} from {size} {noun} of {} to {highest}", hands[0].cards[0])
    }

    /// The targets that each hand was tried on. Where the file is silent, it goes by those reached.
    fn target_count(&self) -> f64 {
        let reached =
            || self.table.hands.iter().flat_map(|it| it.reachable.iter().flatten().flatten());
        match self.table.targets.map(|it| it.range()) {
            Some(range) => range.end().abs_diff(*range.start()) as f64 + 1.0,
            None => {
                reached().max().zip(reached().min()).map_or(1.0, |(a, b)| (a - b).to_f64() + 1.0)
            }
        }
    }

    fn totals(&self) -> Markup {
        let SavedTable { hands, target, summary, .. } = self.table;
        let Summary { hands: rows, solvable, gave_up, .. } = *summary;
        let count = |is: fn(&SavedHand) -> bool| hands.iter().filter(|it| is(it)).count() as u64;
        let share = |part: u64, whole: f64| format!("{:.1}%", 100.0 * part as f64 / whole);
        let noun = if target.is_some() { "solvable" } else { "solvable pairs of hand and target" };
        let tried = rows as f64 * self.target_count();
        let mut tiles = vec![
            (rows, "hands".to_owned()),
            (solvable, format!("{noun} ({})", share(solvable, tried))),
        ];
        if hands.len() as u64 != rows {
            tiles.push((hands.len() as u64, "different sets of cards".into()));
            let sets = count(|hand| hand.solvable.flatten() == Some(true));
            let share = share(sets, hands.len() as f64);
            tiles.extend(target.is_some().then(|| (sets, format!("sets solvable ({share})"))));
        }
        if hands.iter().any(|hand| hand.needs_fractions.flatten().is_some()) {
            tiles.push((
                count(|it| it.needs_fractions == Some(Some(true))),
                "sets need a fraction".into(),
            ));
        }
        tiles.extend((gave_up > 0).then(|| (gave_up, "hands undecided".into())));
        html! {
            .totals { @for (number, label) in tiles { div { b { (thousands(number)) } span.note { (label) } } } }
        }
    }

    fn solvable(&self) -> impl Iterator<Item = &SavedHand> {
        self.table.hands.iter().filter(|hand| hand.solvable.flatten() == Some(true))
    }

    fn solution_counts(&self) -> Markup {
        let counts: Vec<u64> = self.solvable().filter_map(|hand| hand.count.flatten()).collect();
        html! {
            section #counts {
                h2 { "Solutions per hand" }
                @if !counts.is_empty() {
                    p.note { "Solvable hands, by their number of distinct solutions." }
                    (charts::long_tail(&counts))
                } @else if self.solvable().next().is_some() {
                    p.note { "This table does not count solutions. Make it with --detail all." }
                } @else {
                    p.note { "No hand has a solution." }
                }
            }
        }
    }

    fn difficulty(&self) -> Markup {
        let ratings: Vec<_> = self
            .solvable()
            .filter_map(|hand| hand.difficulty.as_ref().and_then(Option::as_ref))
            .collect();
        html! {
            section #difficulty {
                h2 { "Difficulty" }
                p.note { "Solvable hands, by how hard people are likely to find them." }
                (charts::scores(&ratings))
            }
        }
    }

    fn target_counts(&self) -> Markup {
        let reached = self
            .table
            .hands
            .iter()
            .filter_map(|hand| hand.reachable.as_ref().and_then(Option::as_ref));
        html! {
            section.wide #counts {
                h2 { "Targets per hand" }
                p.note { "Hands, by the number of targets that they make." }
                (charts::spread(&reached.map(|it| it.len() as u64).collect::<Vec<_>>()))
            }
        }
    }

    fn pairs(&self) -> Markup {
        let targets = self.target_count();
        let shares = self.table.hands.iter().filter_map(|hand| {
            let reached = hand
                .reachable
                .as_ref()
                .and_then(Option::as_ref)
                .map_or(hand.solvable.flatten()?.into(), Vec::len);
            Some((&hand.cards[..], reached as f64 / targets))
        });
        html! {
            section #pairs {
                h2 { "Solvability by pair of cards" }
                p.note {
                    @if self.table.target.is_some() {
                        "The percentage of hands with both cards that can be solved."
                    } @else {
                        "The percentage of targets that hands with both cards make."
                    }
                }
                (charts::heat_map(&shares.collect::<Vec<_>>()))
            }
        }
    }

    /// The hands with the highest scores or, for a range of targets, that make the fewest.
    fn hardest(&self) -> Vec<&SavedHand> {
        let hardness = |hand: &SavedHand| match hand.reachable.as_ref().and_then(Option::as_ref) {
            Some(targets) => Some(-(targets.len() as f64)),
            None => hand.difficulty.as_ref().and_then(Option::as_ref).map(|it| it.score),
        };
        let hands = self.table.hands.iter().filter_map(|hand| Some((hardness(hand)?, hand)));
        let mut hands: Vec<_> = hands.collect();
        hands.sort_by(|a, b| b.0.total_cmp(&a.0));
        hands.into_iter().take(HARDEST_HANDS).map(|(_, hand)| hand).collect()
    }

    fn hardest_section(&self, hands: &[&SavedHand]) -> Markup {
        html! {
            section #hardest {
                h2 { "The hardest hands" }
                ol.hardest {
                    @for (place, hand) in hands.iter().enumerate() {
                        li {
                            (cards::hand(&hand.cards, false, place))
                            span.solution {
                                @if let Some(targets) = hand.reachable.as_ref().and_then(Option::as_ref) {
                                    "targets made: " (thousands(targets.len()))
                                } @else if let Some(solution) = hand.solutions.iter().flatten().next() {
                                    (solution)
                                }
                            }
                            @if let Some(rating) = hand.difficulty.as_ref().and_then(Option::as_ref) {
                                span.level.(rating.level) title=(rating.reasons.join("; ")) {
                                    (format!("{:.3}", rating.score))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
