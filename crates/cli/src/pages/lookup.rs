//! The box of a report that looks a hand up, with the data that its script needs.

use std::collections::BTreeMap;

use frac_core::Frac;
use make24_expr::{Faces, read_card};
use make24_game::Record as SavedHand;
use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::cards::joined;
use super::thousands;

/// What the script shows for a hand.
#[derive(Serialize)]
struct Entry {
    cards: String,
    verdict: String,
    items: Vec<String>,
    #[serde(flatten)]
    rating: Option<Rating>,
}

#[derive(Serialize)]
struct Rating {
    level: &'static str,
    score: f64,
    reasons: String,
}

/// The box, which starts out showing `example`.
pub(super) fn section(hands: &[SavedHand], example: &SavedHand, faces: Faces) -> Markup {
    let letters = ["A", "T", "J", "Q", "K"].into_iter();
    let letters = letters.filter_map(|it| Some((it, read_card(it, faces).ok()?.to_string())));
    let letters: BTreeMap<_, _> = letters.collect();
    let entries: Vec<Entry> = hands.iter().map(Entry::new).collect();
    let data = serde_json::to_string(&(letters, entries)).unwrap_or_default();
    html! {
        section.lookup {
            div {
                h2 { label for="lookup" { "Look up a hand" } }
                input #lookup type="search" placeholder=(joined(&example.cards, " "))
                    autocomplete="off" autocapitalize="off" spellcheck="false";
            }
            #result aria-live="polite" { noscript { "The look-up needs JavaScript." } }
            // Without a `<`, no text from the table can end the element.
            script #hands type="application/json" { (PreEscaped(data.replace('<', "\\u003c"))) }
            script type="module" { (PreEscaped(include_str!("lookup.js"))) }
        }
    }
}

impl Entry {
    fn new(hand: &SavedHand) -> Self {
        let counted = |count: u64, noun: &str| {
            format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
        };
        let verdict = match (
            hand.reachable.as_ref().and_then(Option::as_ref),
            hand.solvable.flatten(),
            hand.count.flatten(),
        ) {
            (Some(targets), ..) => format!("makes {}", counted(targets.len() as u64, "target")),
            (_, None, _) => "the search gave up".into(),
            (_, Some(false), _) => "no solution".into(),
            (_, Some(true), None) => "solvable".into(),
            (_, Some(true), Some(count)) => counted(count, "solution"),
        };
        Self {
            cards: joined(&hand.cards, " "),
            verdict,
            items: hand
                .reachable
                .as_ref()
                .and_then(Option::as_deref)
                .map_or_else(|| hand.solutions.clone().unwrap_or_default(), runs),
            rating: hand.difficulty.as_ref().and_then(Option::as_ref).map(|it| Rating {
                level: it.level.name(),
                score: it.score,
                reasons: it.reasons.join("; "),
            }),
        }
    }
}

/// Ascending numbers, with consecutive ones written as a range.
fn runs(numbers: &[Frac]) -> Vec<String> {
    let write = |run: &[Frac]| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| &(a + &Frac::ONE) == b).map(write).collect()
}
