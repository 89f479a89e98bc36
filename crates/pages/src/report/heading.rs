//! What a report is about: its targets, its cards, and how much of the game it covers.

use std::collections::BTreeSet;

use make24_game::plumbing::Hands;
use make24_game::{Deck, DeckOptions, Frac, Language, Record, Ruleset, Targets, rules_in_print};

use super::Origin;
use super::pairs::Pairs;
use super::text::{Noun, runs, span, thousands};
use crate::page::say;

/// A deck of more runs and single values is described by its ends.
const MOST_RUNS: usize = 6;

/// What the records have in common.
#[derive(Default)]
pub(super) struct Scope {
    pub ruleset: Ruleset,
    pub sizes: BTreeSet<usize>,
    /// The range that the records state, if they list what each hand makes.
    pub targets: Option<Targets>,
    /// The least and the greatest, of the records' own targets and of their cards.
    target_ends: Option<(Frac, Frac)>,
    card_ends: Option<(Frac, Frac)>,
}

pub(super) struct Heading {
    pub title: String,
    pub scope: String,
    pub rules: String,
}

impl Scope {
    pub fn add(&mut self, record: &Record) {
        let widen = |ends: &mut Option<(Frac, Frac)>, number: &Frac| {
            let (least, most) = ends.take().unwrap_or_else(|| (number.clone(), number.clone()));
            *ends = Some((least.min(number.clone()), most.max(number.clone())));
        };
        (self.ruleset, self.targets) = (record.rules.unwrap_or_default(), record.targets);
        self.sizes.insert(record.cards.len());
        record.target.iter().for_each(|target| widen(&mut self.target_ends, target));
        record.cards.iter().for_each(|card| widen(&mut self.card_ends, card));
    }

    /// Whether the records have a target, and not a list of those that they make.
    pub fn has_targets(&self) -> bool {
        self.target_ends.is_some()
    }

    /// What one record is.
    pub fn noun(&self) -> Noun {
        match &self.target_ends {
            Some((least, most)) if least != most => Noun::Puzzle,
            _ => Noun::Hand,
        }
    }

    /// The sizes of the hands, such as `3 or 4`.
    pub fn sizes_text(&self, language: Language) -> String {
        let sizes: Vec<_> = self.sizes.iter().map(usize::to_string).collect();
        list(&sizes, &say!(language, " or ", " 或 "), language)
    }

    /// The heading for `count` different records. Where `origin` has no deck, it is that of `pairs`.
    pub fn heading(
        &self,
        count: u64,
        pairs: &Pairs,
        range: Option<Targets>,
        origin: &Origin,
        language: Language,
    ) -> Heading {
        let deck = origin.deck.clone().or_else(|| {
            let (size, values) = (self.sizes.last().copied(), Some(pairs.deck()?));
            DeckOptions { size, values, ..Default::default() }.resolve(self.ruleset).ok()
        });
        let ordered = self.ruleset.rules.in_order;
        let is_table = !origin.is_set && self.noun() == Noun::Hand && self.sizes.len() == 1;
        let all = deck.as_ref().filter(|_| is_table).map(|deck| Hands { deck, ordered }.count());
        let (subject, these) = (self.subject(deck.as_ref(), range, language), thousands(count));
        let (counted, unit) =
            (self.noun().counted(count, language), Noun::Puzzle.unit(count, language));

        let (title, mut scope) = match (&origin.shard, all) {
            _ if origin.is_set => (
                say!(
                    language,
                    "{these} generated {unit}: making {subject}",
                    "生成的 {these} {unit}：{subject}"
                ),
                say!(
                    language,
                    "These puzzles were chosen to fit a request, so their figures are not those of the whole game.",
                    "这些题目是按要求挑选的，其数据不代表整个游戏。"
                ),
            ),
            (Some(shard), all) => {
                let all = all.map(thousands).map_or_else(String::new, |all| {
                    say!(language, " of the deck's {all}", "（整副牌共有 {all} 手）")
                });
                (
                    say!(language, "Shard {shard}: making {subject}", "分片 {shard}：{subject}"),
                    say!(
                        language,
                        "This is one part of a table, with {these}{all} different hands. The figures are those of this part alone.",
                        "这只是整张表的一部分，有 {these} 手不同的牌{all}。以下数据仅限于这一部分。"
                    ),
                )
            }
            // Any one hand is all that its own cards can deal.
            (None, Some(all)) if all == count.into() && (count > 1 || origin.deck.is_some()) => (
                say!(language, "Making {subject}", "{subject}"),
                say!(language, "Every hand of the deck.", "包含这副牌的所有手牌。"),
            ),
            _ => (
                say!(language, "{counted}: making {subject}", "{counted}：{subject}"),
                say!(
                    language,
                    "The figures are those of this file alone, which need not be those of the whole game.",
                    "以下数据仅限于本文件，不一定代表整个游戏。"
                ),
            ),
        };
        // The copies that some hands hold say little about their deck.
        if let Some(deck) =
            deck.filter(|_| origin.deck.is_some() || count > 1 && all == Some(count.into()))
        {
            scope += &copies(&deck, language);
        }
        if !self.has_targets() && range.is_none() {
            scope += &say!(
                language,
                " The file does not say which targets were tried, so no shares are given; report --targets states them.",
                "文件没有注明目标数的范围，因此不给出百分比；可用 report --targets 指明。"
            );
        }
        let mut rules = rules_in_print(self.ruleset.rules, language);
        if origin.assumes_rules {
            rules = say!(
                language,
                "The file names no rules, so the classic ones are assumed. {rules}",
                "文件没有注明规则，按经典规则处理。{rules}"
            );
        }
        Heading { title, scope, rules }
    }

    /// Such as `24 from 4 cards of 1 to 13`.
    fn subject(&self, deck: Option<&Deck>, range: Option<Targets>, language: Language) -> String {
        let to = say!(language, " to ", " 至 ");
        let goal = match (&self.target_ends, range.map(Targets::range)) {
            (Some((least, most)), _) if least == most => say!(language, "{least}", " {least}"),
            (Some((least, most)), _) => {
                say!(
                    language,
                    "targets between {least} and {most}",
                    " {least} 与 {most} 之间的目标数"
                )
            }
            (None, Some(range)) => {
                let range = span(range.start(), &to, range.end());
                say!(language, "{range}", " {range}")
            }
            (None, None) => say!(language, "a range of targets", "多个目标数"),
        };
        let runs = deck.map(|deck| values(deck, |_| true)).unwrap_or_default();
        let values = match (runs.len(), &self.card_ends) {
            (1..=MOST_RUNS, _) => {
                let values = values_text(&runs, language);
                say!(language, " of {values}", " {values} 中的")
            }
            (_, Some((least, most))) => {
                say!(language, " between {least} and {most}", " {least} 与 {most} 之间的")
            }
            (_, None) => String::new(),
        };
        let sizes = self.sizes_text(language);
        let cards = if sizes == "1" { "card" } else { "cards" };
        say!(language, "{goal} from {sizes} {cards}{values}", "用{values} {sizes} 张牌算{goal}")
    }
}

/// A sentence on the values of which a hand cannot hold any number, if there are such.
fn copies(deck: &Deck, language: Language) -> String {
    let part = |(limit, runs): (usize, Vec<_>)| {
        let values = values_text(&runs, language);
        (runs.len() <= MOST_RUNS)
            .then(|| say!(language, "{limit} of each of {values}", "{values} 各 {limit} 张"))
    };
    let limits =
        (1..deck.size()).rev().map(|limit| (limit, values(deck, |copies| copies == limit)));
    match limits.filter(|(_, runs)| !runs.is_empty()).map(part).collect::<Option<Vec<_>>>() {
        Some(parts) if parts.is_empty() => String::new(),
        Some(parts) => {
            let parts = parts.join(&say!(language, "; ", "；"));
            say!(language, " A hand holds at most {parts}.", "一手牌最多有 {parts}。")
        }
        None => say!(language, " The deck has few copies of some values.", "有些点数的张数有限。"),
    }
}

/// The runs of the values whose number of copies is wanted. They are read from the deck's text, as
/// they may hold millions of values.
fn values(deck: &Deck, is_wanted: impl Fn(usize) -> bool) -> Vec<(Frac, Frac)> {
    let run = |item: &str| {
        let (range, copies) = item.split_once('x').unwrap_or((item, ""));
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let ends = first.parse().ok().zip(last.parse().ok());
        ends.filter(|_| is_wanted(copies.parse().unwrap_or(deck.size())))
    };
    runs(deck.to_string().split(',').filter_map(run))
}

/// Such as `1 to 10, 25 and 50`.
fn values_text(runs: &[(Frac, Frac)], language: Language) -> String {
    let items = runs.iter().flat_map(|(first, last)| match last - first == Frac::ONE {
        true => vec![first.to_string(), last.to_string()],
        false => vec![span(first, &say!(language, " to ", " 至 "), last)],
    });
    list(&items.collect::<Vec<_>>(), &say!(language, " and ", "、"), language)
}

fn list(items: &[String], before_last: &str, language: Language) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            most.join(&say!(language, ", ", "、")) + before_last + last
        }
        _ => items.concat(),
    }
}
