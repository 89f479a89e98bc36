//! Tables in CSV, also as a spreadsheet saves them again.

use std::error::Error;
use std::io::{self, Read};
use std::str::FromStr;

use csv::{ReaderBuilder, StringRecord, Trim};
use frac_core::Frac;
use make24_game::Difficulty;

use super::{Rows, SavedHand, SavedTable, SavedTableError, foreign};

type Cause = Box<dyn Error>;

/// Reads `input`, which starts with `sample`.
pub(super) fn read(input: impl Read, sample: &[u8]) -> Result<SavedTable, SavedTableError> {
    let (title_lines, delimiter) = find_header(sample)
        .ok_or_else(|| foreign("it is neither JSON nor CSV with the columns of a table"))?;
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(Watched { input, ends_line: false });
    let mut records = reader.records().skip(title_lines).map(|it| it.map_err(io::Error::from));
    let header = records.next().transpose()?.unwrap_or_default();
    let header = header.iter().map(|name| name.to_lowercase().replace([' ', '-'], "_")).collect();

    let (mut rows, mut line, mut fault) = (Rows::default(), 1, None);
    for record in records {
        let record = record?;
        // Only the last line can be blamed on a cut, so a fault is held until the next.
        if let Some(fault) = fault {
            return Err(fault);
        }
        line = record.position().map_or(0, csv::Position::line);
        if record.iter().any(|cell| !cell.is_empty()) {
            let row = Row { header: &header, record: &record }.hand();
            fault = row
                .and_then(|row| Ok(rows.add(row)?))
                .err()
                .map(|cause| foreign(format!("in line {line}, {cause}")));
        }
    }
    match fault {
        // A cut within the last cell would leave a row that looks sound.
        _ if !reader.get_ref().ends_line => Err(SavedTableError::CutOff(line)),
        Some(fault) => Err(fault),
        None => Ok(rows.into_table()),
    }
}

/// The number of lines with text above the header, and the delimiter.
fn find_header(sample: &[u8]) -> Option<(usize, u8)> {
    let text = String::from_utf8_lossy(sample).to_lowercase();
    let mut lines = text.split(['\r', '\n']).filter(|line| !line.is_empty()).enumerate();
    lines.find_map(|(above, line)| {
        let delimiter = [b',', b';', b'\t'].into_iter().find(|&delimiter| {
            let names = || line.split(char::from(delimiter)).map(|it| it.trim_matches([' ', '"']));
            let has = |column| names().any(|name| name == column);
            has("cards") && (has("solvable") || has("reachable"))
        });
        Some((above, delimiter?))
    })
}

struct Row<'a> {
    header: &'a StringRecord,
    record: &'a StringRecord,
}

impl Row<'_> {
    fn hand(&self) -> Result<SavedHand, Cause> {
        if self.record.len() < self.header.len() {
            return Err("cells are missing".into());
        }
        let score = self.value("difficulty_score", |cell| cell.replace(',', "."))?;
        let difficulty = score.zip(self.value("difficulty_level", str::to_owned)?);
        let reasons = self.texts("difficulty_reasons");
        Ok(SavedHand {
            cards: self.numbers("cards")?.unwrap_or_default(),
            target: self.value("target", str::to_owned)?,
            solvable: self.value("solvable", str::to_lowercase)?,
            count: self.value("count", str::to_owned)?,
            needs_fractions: self.value("needs_fractions", str::to_lowercase)?,
            solutions: self.texts("solutions"),
            reachable: self.numbers("reachable")?,
            difficulty: difficulty.map(|(score, level)| Difficulty { score, level, reasons }),
        })
    }

    fn cell(&self, column: &str) -> Option<&str> {
        self.record.get(self.header.iter().position(|name| name == column)?)
    }

    fn value<T: FromStr>(
        &self,
        column: &str,
        tidy: fn(&str) -> String,
    ) -> Result<Option<T>, Cause> {
        let cell = self.cell(column).filter(|cell| !cell.is_empty());
        cell.map(|cell| parse(column, &tidy(cell))).transpose()
    }

    fn numbers(&self, column: &str) -> Result<Option<Vec<Frac>>, Cause> {
        let read = |cell: &str| cell.split_whitespace().map(|it| parse(column, it)).collect();
        self.cell(column).map(read).transpose()
    }

    fn texts(&self, column: &str) -> Vec<String> {
        let texts = self.cell(column).unwrap_or_default().split_terminator('|');
        texts.map(|text| text.trim().to_owned()).collect()
    }
}

fn parse<T: FromStr>(column: &str, text: &str) -> Result<T, Cause> {
    text.parse().map_err(|_| format!("cannot read {text:?} under {column}").into())
}

/// Notes whether the text so far ends with a line end.
struct Watched<R> {
    input: R,
    ends_line: bool,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        if let Some(last) = buffer[..count].last() {
            self.ends_line = matches!(last, b'\n' | b'\r');
        }
        Ok(count)
    }
}
