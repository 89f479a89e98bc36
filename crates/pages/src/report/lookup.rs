//! The box that looks a hand up, with the data that `lookup.js` needs.
//!
//! The data has two layers, each with a row for each puzzle: briefs, and details. Once the two
//! outgrow the page the details are dropped, and once the briefs do, no more are taken.

use std::collections::{BTreeMap, HashMap};

use make24_expr::read_card;
use make24_game::{Frac, Language, Level, Record, Targets, no_solution};
use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::hardest::makes;
use super::heading::Scope;
use super::text::{Noun, length, readable, runs, span, thousands};
use crate::cards::joined;
use crate::page::say;

const MOST_BYTES: usize = 4_500_000;
/// The most solutions, or runs of targets, for one hand.
const MOST_ITEMS: usize = 500;

#[derive(Default)]
pub(super) struct Lookup {
    /// Rows of the cards, the target, the verdict, and perhaps a solution, a level and a score.
    briefs: Layer,
    /// Rows of notes, further items and reasons.
    details: Layer,
    count: u64,
    first: Option<String>,
    has_dropped_details: bool,
}

/// Rows of JSON, in which a text that may recur is a number.
#[derive(Default)]
struct Layer {
    rows: String,
    phrases: HashMap<String, usize>,
    phrase_bytes: usize,
}

impl Lookup {
    /// Lists a puzzle if there is room, and says whether there was.
    pub fn add(&mut self, record: &Record, language: Language) -> bool {
        if self.briefs.bytes() > MOST_BYTES {
            return false;
        }
        if !self.has_dropped_details {
            let row = details(record, &mut self.details, language);
            self.details.push(&row);
        }
        let row = brief(record, &mut self.briefs, language);
        self.briefs.push(&row);
        self.count += 1;
        self.first.get_or_insert_with(|| joined(&record.cards, " "));
        if self.briefs.bytes() + self.details.bytes() > MOST_BYTES {
            (self.details, self.has_dropped_details) = (Layer::default(), true);
        }
        true
    }

    /// The box for a report on `total` puzzles. It starts out showing `example`.
    pub fn section(
        &self,
        scope: &Scope,
        example: Option<String>,
        total: u64,
        language: Language,
    ) -> Markup {
        let (sizes, in_order) = (scope.sizes_text(language), scope.ruleset.rules.in_order);
        let cards = if sizes == "1" { "card" } else { "cards" };
        let letter = |it| Some((it, read_card(it, scope.ruleset.faces).ok()?.to_string()));
        let letters: BTreeMap<_, _> =
            ["A", "T", "J", "Q", "K"].into_iter().filter_map(letter).collect();
        let (listed, all) = (thousands(self.count), scope.noun().counted(total, language));
        let settings = json!({
            "letters": letters,
            "levels": Level::ALL.iter().map(|it| [it.name(), it.text(language)]).collect::<Vec<_>>(),
            "sizes": scope.sizes,
            "inOrder": in_order,
            "showsTargets": scope.noun() == Noun::Puzzle,
            "colon": say!(language, ": ", "："),
            "semicolon": say!(language, "; ", "；"),
            "help": match in_order {
                true => say!(language, "Type {sizes} {cards}. Their order counts.", "请输入 {sizes} 张牌，顺序不同即为不同的题。"),
                false => say!(language, "Type {sizes} {cards}, in any order.", "请输入 {sizes} 张牌，顺序不限。"),
            },
            "miss": match self.count < total {
                true => say!(language, "That hand is not among the {listed} that the look-up holds.", "可查询的 {listed} 项中没有这手牌。"),
                false => say!(language, "That hand is not in this file.", "本文件中没有这手牌。"),
            },
        });
        html! {
            section.lookup {
                div {
                    h2 { label for="lookup" { (say!(language, "Look up a hand", "查询一手牌")) } }
                    input #lookup type="search" placeholder=[example.as_ref().or(self.first.as_ref())]
                        autocomplete="off" autocapitalize="off" spellcheck="false";
                    @if self.has_dropped_details {
                        p.note #omitted {
                            (match scope.has_targets() {
                                true => say!(
                                    language,
                                    "To keep the page small, it gives one solution and no reasons.",
                                    "为控制页面大小，每题只给出一种解法，不列出难度的理由。"
                                ),
                                false => say!(
                                    language,
                                    "To keep the page small, it counts targets and does not list them.",
                                    "为控制页面大小，只给出目标数的个数，不逐一列出。"
                                ),
                            })
                            @if self.count < total {
                                (say!(
                                    language,
                                    " It holds only the first {listed} of the {all}; the charts count them all.",
                                    "{all}中只能查询前 {listed} 项；图表则统计了全部。"
                                ))
                            }
                        }
                    }
                }
                #result aria-live="polite" {
                    noscript { (say!(language, "The look-up needs JavaScript.", "查询需要 JavaScript。")) }
                }
                script #hands type="application/json" {
                    "[" (inert(&settings)) "," (self.briefs.json()) "," (self.details.json()) "]"
                }
                script type="module" { (PreEscaped(include_str!("lookup.js"))) }
            }
        }
    }
}

fn brief(record: &Record, layer: &mut Layer, language: Language) -> Value {
    let verdict = match (record.targets_made(), record.count.flatten()) {
        (None, _) => say!(language, "the search gave up", "搜索未完成"),
        (Some(made), _) if record.target.is_none() => makes(made, language),
        (Some(0), _) => no_solution(record.rules.unwrap_or_default().rules, language),
        (_, None) => say!(language, "solvable", "有解"),
        (_, Some(count)) => match Noun::Solution.counted(count, language) {
            count if record.count_is_lower_bound => {
                say!(language, "at least {count}", "至少 {count}")
            }
            count => count,
        },
    };
    let target = layer.phrase(record.target.as_ref().map(Frac::to_string).unwrap_or_default());
    let mut row = vec![joined(&record.cards, " ").into(), target, layer.phrase(verdict)];
    let solution = solutions(record).first().map(|it| readable(it, record));
    match &record.difficulty {
        Some(Some(it)) => row.extend([solution.into(), (it.level as u8).into(), it.score.into()]),
        _ => row.extend(solution.map(Value::from)),
    }
    row.into()
}

fn details(record: &Record, layer: &mut Layer, language: Language) -> Value {
    let (note, items) = match &record.reachable {
        Some(Some(made)) if record.target.is_none() => targets(made, record.targets, language),
        _ => {
            let listed = &solutions(record)[..solutions(record).len().min(MOST_ITEMS)];
            let (count, shown) =
                (record.count.flatten().unwrap_or(0), thousands(listed.len() as u64));
            let is_part =
                !listed.is_empty() && (count > listed.len() as u64 || record.count_is_lower_bound);
            let note = is_part.then(|| say!(language, "{shown} of them:", "其中的 {shown} 种："));
            (note, listed.iter().skip(1).map(|it| readable(it, record)).collect())
        }
    };
    let reasons = record.difficulty.iter().flatten().flat_map(|it| &it.reasons);
    let reasons: Vec<_> = reasons.map(|it| layer.phrase(it.clone())).collect();
    match note.is_none() && items.is_empty() && reasons.is_empty() {
        true => json!([]),
        false => json!([layer.phrase(note.unwrap_or_default()), items, reasons]),
    }
}

/// The solutions of a record's target.
fn solutions(record: &Record) -> &[String] {
    record.solutions.as_deref().filter(|_| record.target.is_some()).unwrap_or_default()
}

/// A note, and the targets that a hand makes or, if those are fewer, the ones that it misses.
fn targets(
    made: &[Frac],
    range: Option<Targets>,
    language: Language,
) -> (Option<String>, Vec<String>) {
    let alone = |number: Frac| (number.clone(), number);
    let (mut note, runs) = match range.filter(|&it| 2.0 * made.len() as f64 > length(it)) {
        Some(range) => {
            let missed = range.range().map(Frac::from).filter(|it| made.binary_search(it).is_err());
            let missed = runs(missed.map(alone));
            match missed.is_empty() {
                true => (Some(say!(language, "That is all of them.", "即全部目标数。")), missed),
                false => (Some(say!(language, "It misses these:", "算不出的有：")), missed),
            }
        }
        None => (None, runs(made.iter().cloned().map(alone))),
    };
    let listed: Vec<_> =
        runs.iter().take(MOST_ITEMS).map(|(first, last)| span(first, "..", last)).collect();
    if let Some((next, _)) = runs.get(MOST_ITEMS) {
        let cut = say!(language, " (listed only below {next})", "（只列出小于 {next} 的）");
        note = Some(note.unwrap_or_default() + &cut);
    }
    (note, (!listed.is_empty()).then(|| listed.join(", ")).into_iter().collect())
}

impl Layer {
    fn phrase(&mut self, text: String) -> Value {
        let next = self.phrases.len();
        let new = |text: &String| {
            self.phrase_bytes += inert(&text.as_str().into()).0.len() + 1;
            next
        };
        (*self.phrases.entry(text).or_insert_with_key(new)).into()
    }

    fn push(&mut self, row: &Value) {
        self.rows.extend([if self.rows.is_empty() { "" } else { "," }, &inert(row).0]);
    }

    fn bytes(&self) -> usize {
        self.rows.len() + self.phrase_bytes
    }

    /// The phrases, then the rows.
    fn json(&self) -> Markup {
        let phrases: BTreeMap<_, _> =
            self.phrases.iter().map(|(text, index)| (index, &**text)).collect();
        html! { "[" (inert(&phrases.into_values().collect())) ",[" (PreEscaped(&self.rows)) "]]" }
    }
}

/// JSON without a `<`, so that no text from a file can end the element that holds it.
fn inert(value: &Value) -> Markup {
    PreEscaped(value.to_string().replace('<', "\\u003c"))
}
