//! Tables in JSON and JSON Lines. Rows are merged as they are read, so a file is never held whole.

use std::fmt;
use std::io::BufRead;

use make24_solver::Rules;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::error::Category;

use super::{Rows, SavedTable, SavedTableError, foreign};
use crate::RuleOptions;
use crate::format::VERSION;

#[derive(serde::Deserialize)]
#[serde(expecting = "a table")]
struct File {
    #[serde(rename = "format", deserialize_with = "known_version")]
    _format: (),
    ops: String,
    fractions: bool,
    negatives: bool,
    positive: bool,
    any_subset: bool,
    distinct: Option<String>,
    targets: Option<String>,
    hands: Rows,
    summary: Totals,
}

#[derive(serde::Deserialize)]
struct Totals {
    hands: u64,
}

pub(super) fn read_object(input: impl BufRead) -> Result<SavedTable, SavedTableError> {
    let file: File = serde_json::from_reader(input).map_err(explain)?;
    let (stated, found) = (file.summary.hands, file.hands.summary.hands);
    if stated != found {
        return Err(foreign(format!("its summary counts {stated} rows, but it has {found}")));
    }
    Ok(SavedTable {
        rules: Some(file.rules()?),
        distinct: file.distinct.map(|it| it.parse()).transpose().map_err(foreign)?,
        targets: file.targets.map(|it| it.parse()).transpose().map_err(foreign)?,
        ..file.hands.into_table()
    })
}

pub(super) fn read_lines(input: impl BufRead) -> Result<SavedTable, SavedTableError> {
    let mut rows = Rows::default();
    for row in serde_json::Deserializer::from_reader(input).into_iter() {
        rows.add(row.map_err(explain)?).map_err(foreign)?;
    }
    Ok(rows.into_table())
}

impl File {
    fn rules(&self) -> Result<Rules, SavedTableError> {
        let options = RuleOptions {
            ops: Some(self.ops.parse().map_err(foreign)?),
            fractions: Some(self.fractions),
            negatives: Some(self.negatives),
            positive: Some(self.positive),
            any_subset: Some(self.any_subset),
            ..RuleOptions::default()
        };
        Ok(options.resolve().rules)
    }
}

/// The version comes first in a file, so a later format is refused before its rows are misread.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u64::deserialize(deserializer)? {
        VERSION => Ok(()),
        version => Err(de::Error::custom(format!("format {version} needs a newer make24"))),
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rows, which --summary leaves out")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while let Some(row) = rows.next_element()? {
            self.add(row).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}

fn explain(error: serde_json::Error) -> SavedTableError {
    match error.classify() {
        Category::Io => SavedTableError::Read(error.into()),
        Category::Eof => SavedTableError::CutOff(error.line() as u64),
        Category::Syntax | Category::Data => foreign(error),
    }
}
