//! A table or a set that is read back from a file, one different puzzle at a time.

use std::convert::Infallible;

use hashbrown::HashSet;
use make24_game::{
    Cards, CommonOptions, Deck, DeckOptions, Detail, Distinct, Frac, GaveUp, Head, Json, Language,
    Query, Record, RowError, RuleOptions, Ruleset, Searcher, Targets,
};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::memo::normalise;
use crate::parallel::in_order;
use crate::{ReadError, Source, Summary};

/// Puzzles wait to be worked on together, until they take this many bytes or a part of the limit.
const MOST_WAITING: usize = 16 << 20;
/// What a text in a set or a list takes beside its characters.
const BYTES_FOR_TEXT: usize = 64;

/// What a file says about its rows as a whole. Only JSON states more than their totals.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SavedTable {
    /// The totals over all rows.
    pub summary: Summary,
    /// Whether the file or a flag names the rules. If not, they were taken to be the classic ones.
    pub names_rules: bool,
    /// The deck.
    pub deck: Option<Deck>,
    /// The range of targets, of a table that lists those which each hand makes.
    pub targets: Option<Targets>,
    /// Which part of a table it is, such as `2/8`.
    pub shard: Option<String>,
    /// Whether it is a generated set.
    pub is_set: bool,
    /// What counted as a different solution, if the file counts them.
    pub distinct: Option<Distinct>,
    /// The puzzles that are solvable by the file, for which no solution was found to rate.
    pub unrated: u64,
}

/// What a JSON file states beside its rows.
#[derive(Deserialize)]
struct Stated {
    values: Option<String>,
    targets: Option<Targets>,
    shard: Option<String>,
    seed: Option<IgnoredAny>,
    detail: Option<String>,
    distinct: Option<String>,
    summary: Option<Summary>,
}

impl SavedTable {
    /// Shows `visit` each different puzzle once, in the order of the file, and with its cards
    /// ascending unless their order counts. What a solvable one lacks is worked out: a rating, a
    /// solution and, for up to four cards, all solutions.
    ///
    /// `targets` is the range of a file that does not state it. `visit` is also told which share of
    /// the puzzles read so far is done. It gives up if it lacks the memory to tell puzzles apart.
    pub fn read(
        source: Source<'_>,
        options: &CommonOptions,
        targets: Option<Targets>,
        visit: impl FnMut(&Record, f64) + Send,
    ) -> Result<Result<Self, GaveUp>, ReadError> {
        let (mut table, mut first, mut size) = (Self::default(), None, 0);
        let (mut queue, mut gave_up) = (Queue::new(options, visit), None);
        let stated = source.records(|mut row| {
            settle(&mut row, options, targets)?;
            let kind = (row.rules.unwrap_or_default(), row.target.is_some(), row.targets);
            if *first.get_or_insert(kind) != kind {
                return Err(
                    refusal("its rows differ in their rules or their range of targets").into()
                );
            }
            table.summary += Summary::of_hand(row.targets_made());
            size = size.max(row.cards.len());
            Ok(queue.push(row).map_err(|it| refusal(&gave_up.insert(it).to_string()))?)
        });
        if let Some(reason) = gave_up {
            return Ok(Err(reason));
        }
        let stated = stated?.unwrap_or_else(|| "{}".into());
        let Some((ruleset, _, range)) =
            first.filter(|_| table.summary.gave_up < table.summary.hands)
        else {
            return Err(foreign("no row says whether a hand is solvable"));
        };
        table.targets = range;
        table.note(&stated, ruleset, size)?;
        queue.flush();
        Ok(Ok(Self { unrated: queue.unrated, ..table }))
    }

    /// Takes in what the file states about hands of up to `size` cards.
    fn note(&mut self, json: &str, ruleset: Ruleset, size: usize) -> Result<(), ReadError> {
        let stated: Stated = serde_json::from_str(json).map_err(foreign)?;
        // Flags cannot change which rules the rows were solved under.
        let own = Head::read(Json(json), &RuleOptions::default())?.ruleset;
        if own.is_some_and(|own| own.rules != ruleset.rules) {
            return Err(
                refusal("it states other rules than the flags do: leave the flags out").into()
            );
        }
        let rows = self.summary.hands;
        if let Some(counted) = stated.summary.map(|it| it.hands).filter(|&it| it != rows) {
            return Err(foreign(format!("its summary counts {counted} rows, but it has {rows}")));
        }
        let deck = |values| DeckOptions { size: Some(size), values: Some(values), copies: None };
        self.deck =
            stated.values.map(|it| deck(it).resolve(ruleset)).transpose().map_err(foreign)?;
        let counts = stated.detail.as_deref() == Some(Detail::All.name());
        self.distinct =
            stated.distinct.filter(|_| counts).map(|it| it.parse()).transpose().map_err(foreign)?;
        self.names_rules = own.is_some() || ruleset.stated().is_some();
        self.targets = self.targets.or(stated.targets);
        (self.shard, self.is_set) = (stated.shard, stated.seed.is_some());
        Ok(())
    }
}

fn foreign(reason: impl ToString) -> ReadError {
    ReadError::Foreign(reason.to_string())
}

fn refusal(reason: &str) -> RowError {
    RowError::Source(reason.into())
}

/// Puts a row in the one form that stands for its puzzle, and refuses one that cannot be true.
fn settle(
    row: &mut Record,
    options: &CommonOptions,
    targets: Option<Targets>,
) -> Result<(), RowError> {
    let mut cards = row.cards.to_vec();
    normalise(&mut cards, row.rules.unwrap_or_default().rules);
    row.cards = Cards::new(&cards)?;
    if row.difficulty.iter().flatten().any(|it| !(0.0..=1.0).contains(&it.score)) {
        return Err(refusal("a difficulty score is not from 0 to 1"));
    }
    let Some(made) = &mut row.reachable else {
        row.target = row.target.take().or_else(|| options.rules.target.clone());
        row.targets = None;
        return match (&row.target, row.solvable) {
            (None, Some(_)) => Err(refusal("the row has no target: give it with --target")),
            _ => Ok(()),
        };
    };
    if row.targets.zip(targets).is_some_and(|(own, given)| own != given) {
        return Err(refusal("the file states another range than --targets does"));
    }
    (row.target, row.targets) = (None, row.targets.or(targets));
    let Some(made) = made else { return Ok(()) };
    made.sort();
    made.dedup();
    let is_outside = |range: Targets| {
        made.iter().any(|it| !it.to_i64().is_some_and(|it| range.range().contains(&it)))
    };
    match row.targets.filter(|&it| is_outside(it)) {
        Some(range) => Err(refusal(&format!("the hand makes a target outside {range}"))),
        None => Ok(()),
    }
}

/// The puzzles that have been read, of which the latest wait to be completed and visited.
struct Queue<'a, Visit> {
    options: &'a CommonOptions,
    searcher: Searcher,
    visit: Visit,
    /// The cards and the target of each, as text.
    seen: HashSet<Box<str>>,
    seen_bytes: usize,
    waiting: Vec<Record>,
    waiting_bytes: usize,
    unrated: u64,
}

impl<'a, Visit: FnMut(&Record, f64) + Send> Queue<'a, Visit> {
    fn new(options: &'a CommonOptions, visit: Visit) -> Self {
        let (seen, seen_bytes, waiting, waiting_bytes, unrated) = Default::default();
        let searcher = options.search.searcher();
        Self { options, searcher, visit, seen, seen_bytes, waiting, waiting_bytes, unrated }
    }

    fn push(&mut self, row: Record) -> Result<(), GaveUp> {
        let mut key = String::new();
        for number in row.cards.iter().chain(&row.target) {
            number.write_to(&mut key);
            key.push(' ');
        }
        if self.seen.contains(&*key) {
            return Ok(());
        }
        self.seen_bytes += key.len() + BYTES_FOR_TEXT;
        if self.seen_bytes > self.options.search.memory() {
            return Err(GaveUp::Memory);
        }
        self.seen.insert(key.into());
        let reasons = row.difficulty.iter().flatten().map(|it| &it.reasons);
        let texts = [&row.solutions, &row.steps, &row.trace].into_iter().flatten().chain(reasons);
        self.waiting_bytes += size_of::<Record>()
            + texts.flatten().map(|it| it.len() + BYTES_FOR_TEXT).sum::<usize>()
            + row
                .reachable
                .iter()
                .flatten()
                .map(|it| it.capacity() * size_of::<Frac>())
                .sum::<usize>();
        self.waiting.push(row);
        if self.waiting_bytes > MOST_WAITING.min(self.options.search.memory() / 4) {
            self.flush();
        }
        Ok(())
    }

    fn flush(&mut self) {
        let (all, language) = (self.seen.len(), self.options.lang);
        let (mut done, mut waiting) = (all - self.waiting.len(), self.waiting.drain(..));
        let take = |most| {
            Some(waiting.by_ref().take(most).collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        let start = || {
            let mut searcher = self.searcher.clone();
            move |piece: Vec<Record>, block: &mut Vec<Record>| {
                block.extend(piece.into_iter().map(|it| complete(it, &mut searcher, language)));
            }
        };
        let Ok(()) =
            in_order(self.options.search.threads, take, start, |block: &mut Vec<Record>| {
                for record in block.drain(..) {
                    let is_rated = matches!(record.difficulty, Some(Some(_)));
                    self.unrated += u64::from(record.solvable == Some(Some(true)) && !is_rated);
                    done += 1;
                    (self.visit)(&record, done as f64 / all as f64);
                }
                Ok::<_, Infallible>(())
            });
        self.waiting_bytes = 0;
    }
}

/// Works out what a solvable puzzle lacks. It stays as it is if no solution is found in time.
fn complete(mut record: Record, searcher: &mut Searcher, language: Language) -> Record {
    let (Some(target), Some(Some(true))) = (record.target.clone(), record.solvable) else {
        return record;
    };
    let (stored, mut query) = (record.difficulty.take().flatten(), Query::default());
    let is_chinese = |reason: &str| reason.chars().any(|it| ('一'..='鿿').contains(&it));
    let is_worded = |reasons: &[String]| {
        reasons.first().is_some_and(|it| is_chinese(it) == (language == Language::Chinese))
    };
    (query.language, query.rate) =
        (language, !stored.as_ref().is_some_and(|it| is_worded(&it.reasons)));
    query.detail = match Detail::for_size(record.cards.len()) {
        Detail::All if record.count.flatten().is_none() => Detail::All,
        _ if record.solutions.as_ref().is_none_or(Vec::is_empty) => Detail::One,
        _ => Detail::Solvable,
    };
    let mut rating = None;
    if query.rate || query.detail != Detail::Solvable {
        let ruleset = record.rules.unwrap_or_default();
        let puzzle = record.cards.clone().aim_at(target).with_rules(ruleset.rules);
        let found = searcher.answer(puzzle, query).record(ruleset);
        if found.solvable == record.solvable {
            record.solutions = found.solutions.or(record.solutions);
            record.count = found.count.or(record.count);
            record.needs_fractions = found.needs_fractions.or(record.needs_fractions);
            rating = found.difficulty.flatten();
        }
    }
    // A stored rating gives way only to the same one in the language of the page.
    let rating = rating.filter(|new| stored.as_ref().is_none_or(|old| old.score == new.score));
    record.difficulty = Some(rating.or(stored));
    record
}
