//! A table or a set as a page of totals and charts.
//!
//! Records pass through once, and each part of the page keeps a bounded digest of them.

mod bars;
mod hardest;
mod heading;
mod lookup;
mod pairs;
mod text;

use make24_game::{Deck, Distinct, Language, Record, Targets};
use maud::{Markup, html};

use self::bars::{Counts, Scores};
use self::hardest::Hardest;
use self::heading::Scope;
use self::lookup::Lookup;
use self::pairs::Pairs;
use self::text::{Noun, percent, thousands};
use crate::page::{page, say};

/// A page about many puzzles, in memory and of a size that do not grow with their number.
///
/// ```
/// use make24_game::{GenerateOptions, Language, PuzzleSet};
/// use make24_pages::{Origin, Report};
///
/// let mut report = Report::new(Language::English);
/// for dealt in PuzzleSet::new(GenerateOptions::default())? {
///     report.add(&dealt?.record());
/// }
/// let page = report.render(None, &Origin::default());
/// assert!(page.contains("<h1>100 hands: making 24 from 4 cards of 1 to 13</h1>"));
/// # Ok::<(), make24_game::GenerateError>(())
/// ```
#[derive(Default)]
pub struct Report {
    language: Language,
    scope: Scope,
    totals: Totals,
    /// Solvable puzzles by their number of solutions, or hands by their number of targets.
    counts: Counts,
    /// Solvable puzzles whose count is a lower bound.
    undercounted: u64,
    /// Solvable puzzles that do not need a fraction, and those that do.
    fractions: [u64; 2],
    scores: Scores,
    pairs: Pairs,
    hardest: Hardest,
    lookup: Lookup,
}

/// What is known about the file that a report's records come from. The page guesses none of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Origin {
    /// The totals of its rows, if these may give a puzzle more than once, as in another order.
    pub rows: Option<Totals>,
    /// The deck that the hands are from.
    pub deck: Option<Deck>,
    /// The range of targets that the hands were tried on.
    pub targets: Option<Targets>,
    /// Which part of a table it is, such as `2/8`.
    pub shard: Option<String>,
    /// Whether it is a generated set.
    pub is_set: bool,
    /// How much two solutions differ where they count as two.
    pub distinct: Option<Distinct>,
    /// Whether the file may have been made under other rules than its records give.
    pub assumes_rules: bool,
}

/// The totals of some rows or puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Their number.
    pub all: u64,
    /// The solvable ones or, for a range of targets, the solvable pairs of hand and target.
    pub solvable: u64,
    /// Those for which that is not known.
    pub undecided: u64,
}

impl Report {
    /// A report on no puzzles yet.
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// Takes in a puzzle. All differ and have the same rules, and all or none have a target.
    pub fn add(&mut self, record: &Record) {
        let is_listed = self.lookup.add(record, self.language);
        self.scope.add(record);
        self.pairs.add(record);
        self.hardest.add(record, is_listed);
        self.totals.all += 1;
        let Some(made) = record.targets_made() else { return self.totals.undecided += 1 };
        self.totals.solvable += made;
        if record.target.is_none() {
            return self.counts.add(made);
        } else if made == 0 {
            return;
        }
        match record.count.flatten() {
            Some(_) if record.count_is_lower_bound => self.undercounted += 1,
            count => count.into_iter().for_each(|count| self.counts.add(count)),
        }
        // That each solution has a fraction is known only once all are found.
        let needs =
            record.needs_fractions.flatten().filter(|it| !it || !record.count_is_lower_bound);
        needs.into_iter().for_each(|needs| self.fractions[usize::from(needs)] += 1);
        record.difficulty.iter().flatten().for_each(|rating| self.scores.add(rating));
    }

    /// The page as HTML. Without a `title`, its heading says what the puzzles are.
    pub fn render(&self, title: Option<&str>, origin: &Origin) -> String {
        let (language, noun) = (self.language, self.scope.noun());
        let range = self.scope.targets.or(origin.targets).filter(|_| !self.scope.has_targets());
        let heading = self.scope.heading(self.totals.all, &self.pairs, range, origin, language);
        // What each hand was tried on, if that is known.
        let tried = if self.scope.has_targets() { Some(1.0) } else { range.map(text::length) };
        let rows = origin.rows.unwrap_or(self.totals);
        let body = html! {
            main {
                header {
                    h1 { (title.unwrap_or(&heading.title)) }
                    @if title.is_some() { p.subject { (heading.title) } }
                    p #scope { (heading.scope) }
                    p #rules { (heading.rules) }
                }
                (self.tiles(rows, tried))
                (self.lookup.section(&self.scope, self.hardest.example(), self.totals.all, language))
                @if !self.scope.has_targets() {
                    (self.target_counts())
                } @else if self.totals.solvable > 0 {
                    (self.solution_counts(noun, origin.distinct))
                    (self.difficulty(noun))
                }
                // The puzzles of a set are chosen for being solvable or not, and have their own targets.
                @if !origin.is_set && noun == Noun::Hand {
                    (self.pairs.section(self.scope.has_targets(), tried, language))
                }
                (self.hardest.section(noun, language))
                @if rows != self.totals && !self.scope.ruleset.rules.in_order {
                    footer.note {
                        (say!(
                            language,
                            "The charts count each set of cards once, whatever its order.",
                            "图表中每组牌只计一次，不论顺序。"
                        ))
                    }
                }
            }
        };
        page(language, title.unwrap_or(&heading.title), include_str!("style.css"), body)
    }

    fn tiles(&self, rows: Totals, tried: Option<f64>) -> Markup {
        let (language, noun) = (self.language, self.scope.noun());
        let solvable = |totals: Totals, label: String| {
            let decided = (totals.all - totals.undecided) as f64;
            let share =
                tried.filter(|_| decided > 0.0).map(|it| totals.solvable as f64 / (it * decided));
            let label = match (share.map(|it| percent(it, 1)), totals.undecided) {
                (None, _) => label,
                (Some(share), 0) => say!(language, "{label} ({share}%)", "{label}（{share}%）"),
                (Some(share), _) => {
                    say!(
                        language,
                        "{label} ({share}% of those decided)",
                        "{label}（占已判定的 {share}%）"
                    )
                }
            };
            (totals.solvable, label)
        };
        let mut tiles = vec![(rows.all, noun.unit(rows.all, language).to_owned())];
        tiles.push(solvable(
            rows,
            match self.scope.has_targets() {
                true => say!(language, "solvable", "有解"),
                false => {
                    say!(language, "solvable pairs of hand and target", "个有解的牌与目标数组合")
                }
            },
        ));
        if rows.undecided > 0 {
            tiles.push((rows.undecided, say!(language, "undecided", "未判定")));
        }
        let repeats = rows.all != self.totals.all;
        let different = match noun {
            Noun::Hand if repeats && !self.scope.ruleset.rules.in_order => Noun::Set,
            noun => noun,
        };
        let unit = |count| different.unit(count, language);
        if repeats {
            let all = unit(self.totals.all);
            tiles.push((self.totals.all, say!(language, "different {all}", "{all}（去重后）")));
        }
        if repeats && self.scope.has_targets() {
            tiles.push(solvable(self.totals, say!(language, "of those solvable", "其中有解")));
        }
        let [whole, needing] = self.fractions;
        if needing > 0 && whole + needing == self.totals.solvable {
            let (unit, verb) = (unit(needing), if needing == 1 { "needs" } else { "need" });
            tiles.push((needing, say!(language, "{unit} {verb} a fraction", "{unit}必须用到分数")));
        }
        html! {
            .totals { @for (number, label) in tiles { div { b { (thousands(number)) } " " span.note { (label) } } } }
        }
    }

    fn solution_counts(&self, noun: Noun, distinct: Option<Distinct>) -> Markup {
        let (language, one, many) =
            (self.language, noun.unit(1, self.language), noun.unit(2, self.language));
        let uncounted = self.totals.solvable - self.counts.total() - self.undercounted;
        let [under, without] = [self.undercounted, uncounted].map(|it| noun.counted(it, language));
        html! {
            section.wide[self.counts.total() == 0] #counts {
                h2 { (say!(language, "Solutions per {one}", "解法数")) }
                @if self.counts.total() > 0 {
                    p.note {
                        (say!(language, "Solvable {many}, by their number of distinct solutions.", "有解的题目，按不同解法的个数统计。"))
                        @if let Some(level) = distinct.filter(|&it| it != Distinct::default()) {
                            (say!(language, " They are told apart by --distinct {level}.", "解法按 --distinct {level} 区分。"))
                        }
                    }
                    (self.counts.long_tail())
                }
                @if self.undercounted > 0 {
                    p.note {
                        (say!(
                            language,
                            "Left out: {under} whose count is only a lower bound, as --limit ended the search.",
                            "未计入：{under}，因 --limit 提前结束了搜索，只知道解法数的下限。"
                        ))
                    }
                }
                @if uncounted > 0 {
                    p.note {
                        (say!(
                            language,
                            "The file does not count the solutions of {without}. Make it with --detail all.",
                            "文件中没有 {without}的解法数。生成文件时请加上 --detail all。"
                        ))
                    }
                }
            }
        }
    }

    fn difficulty(&self, noun: Noun) -> Markup {
        let (language, many) = (self.language, noun.unit(2, self.language));
        let unrated = self.totals.solvable - self.scores.total();
        html! {
            section #difficulty {
                h2 { (say!(language, "Difficulty", "难度")) }
                @if self.scores.total() > 0 {
                    p.note {
                        (say!(language, "Solvable {many}, by how hard people are likely to find them.", "有解的题目，按估计的难度分统计。"))
                    }
                    (self.scores.chart(language))
                }
                @if unrated > 0 {
                    @let unrated = noun.counted(unrated, language);
                    p.note { (say!(language, "Left out: {unrated} that could not be rated.", "未计入：{unrated}，无法评定难度。")) }
                }
            }
        }
    }

    fn target_counts(&self) -> Markup {
        let language = self.language;
        html! {
            section.wide #counts {
                h2 { (say!(language, "Targets per hand", "每手牌能算出的目标数")) }
                p.note { (say!(language, "Hands, by the number of targets that they make.", "按能算出的目标数的个数统计。")) }
                (self.counts.spread())
            }
        }
    }
}
