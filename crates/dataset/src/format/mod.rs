//! Rows as files. Serde writes each row as JSON, and the other formats are made from that.

mod columns;
mod csv;

use std::io::{self, Write};
use std::path::Path;

use make24_game::{Frac, Json, Record};
use serde::Serialize;

pub(crate) use columns::{Column, Kind};

use crate::Summary;
use crate::head::Head;

/// A file format for rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One object, with the settings, the rows and a summary.
    #[default]
    Json,
    /// An object a line.
    Jsonl,
    /// A header, then a row a line.
    Csv,
}

make24_expr::named_enum!(Format { Json => "json", Jsonl => "jsonl", Csv => "csv" });

impl Format {
    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        extension.parse().ok().or(extension.eq_ignore_ascii_case("ndjson").then_some(Self::Jsonl))
    }
}

/// Appends `value` as JSON.
#[inline]
pub(crate) fn write_json(value: &(impl Serialize + ?Sized), text: &mut Vec<u8>) {
    serde_json::to_writer(text, value)
        .expect("records have texts for keys, and memory takes any write");
}

/// Turns rows into text for a [`RowWriter`]. Threads can share one.
#[derive(Clone, Debug)]
pub(crate) struct Encoder {
    format: Format,
    columns: Vec<Column>,
}

impl Encoder {
    /// `sample` has every field that a row may have.
    pub fn new(format: Format, sample: &impl Serialize) -> Self {
        Self { format, columns: Column::all_of(sample) }
    }

    /// Appends a row to `text`.
    #[inline]
    pub fn write(&self, row: &impl Serialize, text: &mut Vec<u8>) {
        match self.format {
            Format::Json => {
                text.extend_from_slice(b",\n");
                write_json(row, text);
            }
            Format::Jsonl => {
                write_json(row, text);
                text.push(b'\n');
            }
            Format::Csv => {
                let json = serde_json::to_string(row).expect("records have texts for keys");
                csv::write_row(Json(&json), &self.columns, text);
            }
        }
    }

    /// Appends what a record's row begins with: all that depends on the order of its `cards`.
    #[inline]
    pub fn write_start(&self, cards: &[Frac], text: &mut Vec<u8>) {
        match self.format {
            Format::Csv => return csv::write_cards(cards, text),
            Format::Json => text.extend_from_slice(b",\n{\"cards\":"),
            Format::Jsonl => text.extend_from_slice(b"{\"cards\":"),
        }
        write_json(cards, text);
    }

    /// What follows [`write_start`](Self::write_start) in the row of `record`.
    pub fn rest(&self, record: &Record) -> Box<[u8]> {
        let mut text = Vec::with_capacity(512);
        self.write_start(&record.cards, &mut text);
        let start = text.len();
        text.clear();
        self.write(record, &mut text);
        text[start..].into()
    }
}

/// Writes a file: its head, then blocks of rows from an [`Encoder`], then its end.
pub(crate) struct RowWriter<W> {
    out: W,
    format: Format,
    has_rows: bool,
}

impl<W: Write> RowWriter<W> {
    /// Writes the head. Only JSON holds `head` itself.
    pub fn new(mut out: W, encoder: &Encoder, head: &Head<'_>) -> io::Result<Self> {
        let mut text = Vec::new();
        match encoder.format {
            Format::Json => {
                write_json(head, &mut text);
                text.pop();
                text.extend_from_slice(b",\"hands\":[");
            }
            Format::Jsonl => {}
            Format::Csv => csv::write_header(&encoder.columns, head.query, &mut text),
        }
        out.write_all(&text)?;
        Ok(Self { out, format: encoder.format, has_rows: false })
    }

    /// Writes whole rows.
    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        if self.format == Format::Json && !self.has_rows {
            rows = rows.strip_prefix(b",").unwrap_or(rows);
        }
        self.has_rows |= !rows.is_empty();
        self.out.write_all(rows)
    }

    /// Writes the end. Only JSON holds the `summary`.
    pub fn finish(mut self, summary: Summary) -> io::Result<()> {
        if self.format == Format::Json {
            let mut end = b"\n],\"summary\":".to_vec();
            write_json(&summary, &mut end);
            end.extend_from_slice(b"}\n");
            self.out.write_all(&end)?;
        }
        self.out.flush()
    }
}
