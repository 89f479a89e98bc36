//! A table that is read back from a file.

use std::collections::BTreeMap;
use std::convert::Infallible;

use make24_game::{
    Cards, Detail, Distinct, Frac, Query, Record, RowError, Ruleset, SearchOptions, Targets,
};
use serde::Deserialize;

use crate::memo::normalise;
use crate::parallel::map_in_order;
use crate::{ReadError, Source, Summary};

/// A table or a set in any format. It holds each puzzle once, however many rows give it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SavedTable {
    /// The rules.
    pub ruleset: Ruleset,
    /// What counts as a different solution. Only JSON states it.
    pub distinct: Option<Distinct>,
    /// The target, unless the table is for a range of them.
    pub target: Option<Frac>,
    /// That range, if the table states it.
    pub targets: Option<Targets>,
    /// The totals over all rows.
    pub summary: Summary,
    /// The hands, ascending. There is at least one, and all have the same size.
    pub hands: Vec<Record>,
}

/// What a JSON table states beside its rows.
#[derive(Deserialize)]
struct Stated {
    distinct: Option<String>,
    summary: Summary,
}

impl SavedTable {
    /// Reads all the rows.
    pub fn read(source: Source<'_>) -> Result<Self, ReadError> {
        let foreign = |reason: &dyn ToString| ReadError::Foreign(reason.to_string());
        let (mut hands, mut summary) = (BTreeMap::<Vec<Frac>, Record>::new(), Summary::default());
        let stated = source.records(|mut row| {
            let first = hands.values().next().unwrap_or(&row);
            if (&first.target, first.cards.len(), first.rules)
                != (&row.target, row.cards.len(), row.rules)
            {
                return Err(RowError::Source(
                    "its rows differ in their target, rules or number of cards".into(),
                )
                .into());
            } else if row.difficulty.iter().flatten().any(|it| !(0.0..=1.0).contains(&it.score)) {
                return Err(RowError::Source("a difficulty score is not from 0 to 1".into()).into());
            }
            summary += Summary::of_hand(row.targets_made());
            row.solvable = Some(row.targets_made().map(|made| made > 0));
            let mut cards = row.cards.to_vec();
            normalise(&mut cards, row.rules.unwrap_or_default().rules);
            row.cards = Cards::new(&cards).map_err(RowError::from)?;
            hands.entry(cards).or_insert(row);
            Ok(())
        })?;
        let stated = stated
            .map(|it| serde_json::from_str::<Stated>(&it))
            .transpose()
            .map_err(|it| foreign(&it))?;
        if let Some(rows) =
            stated.as_ref().map(|it| it.summary.hands).filter(|&it| it != summary.hands)
        {
            return Err(foreign(&format!(
                "its summary counts {rows} rows, but it has {}",
                summary.hands
            )));
        }
        let hands: Vec<Record> = hands.into_values().collect();
        let Some(first) = hands.first().filter(|_| summary.gave_up < summary.hands) else {
            return Err(foreign(&"no row says whether a hand is solvable"));
        };
        let distinct = stated
            .and_then(|it| it.distinct)
            .map(|it| it.parse())
            .transpose()
            .map_err(|it| foreign(&it))?;
        let (ruleset, target, targets) =
            (first.rules.unwrap_or_default(), first.target.clone(), first.targets);
        Ok(Self { ruleset, distinct, target, targets, summary, hands })
    }

    /// Works out what the solvable hands lack: a rating, solutions and, for up to four cards, their
    /// number. A hand stays as it is if the budget runs out, or if it has no solution.
    pub fn complete(&mut self, search: &SearchOptions) {
        let (searcher, ruleset, distinct) =
            (search.searcher(), self.ruleset, self.distinct.unwrap_or_default());
        let Ok(hands) = map_in_order(&self.hands, search.threads, || {
            let mut searcher = searcher.clone();
            move |hand: &Record| {
                let mut hand = hand.clone();
                let (Some(target), Some(Some(true))) = (hand.target.clone(), hand.solvable) else {
                    return Ok::<_, Infallible>(hand);
                };
                let mut query = Query::default();
                (query.distinct, query.rate) =
                    (distinct, hand.difficulty.iter().flatten().count() == 0);
                query.detail = match Detail::for_size(hand.cards.len()) {
                    Detail::All if hand.count.flatten().is_none() => Detail::All,
                    _ if hand.solutions.as_ref().is_none_or(Vec::is_empty) => Detail::One,
                    _ => Detail::Solvable,
                };
                let found = searcher
                    .answer(hand.cards.clone().aim_at(target).with_rules(ruleset.rules), query)
                    .record(ruleset);
                if found.solvable == hand.solvable {
                    hand.solutions = found.solutions.or(hand.solutions);
                    hand.count = found.count.or(hand.count);
                    hand.needs_fractions = found.needs_fractions.or(hand.needs_fractions);
                    hand.difficulty = found.difficulty.or(hand.difficulty);
                }
                Ok(hand)
            }
        });
        self.hands = hands;
    }
}
