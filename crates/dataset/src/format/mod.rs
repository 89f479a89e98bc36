//! Rows as files. Serde writes each row as JSON, and the other formats are made from that.

mod columns;
mod csv;
#[cfg(feature = "parquet")]
mod parquet;

use std::io::{self, Write};
use std::path::Path;

use make24_game::{Cards, Frac, Json, Record};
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
    /// Typed columns. Writing and reading it takes the `parquet` feature.
    Parquet,
}

make24_expr::named_enum!(Format { Json => "json", Jsonl => "jsonl", Csv => "csv", Parquet => "parquet" });

impl Format {
    /// What it is called in a sentence, and the extensions that name it, the usual one first.
    pub const fn description(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Json => ("JSON", &["json"]),
            Self::Jsonl => ("JSON Lines", &["jsonl", "ndjson"]),
            Self::Csv => ("CSV", &["csv"]),
            Self::Parquet => ("Parquet", &["parquet", "pq"]),
        }
    }

    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.iter().copied().find(|it| it.description().1.contains(&&*extension))
    }
}

/// Appends `value` as JSON.
#[inline]
pub(crate) fn write_json(value: &(impl Serialize + ?Sized), text: &mut Vec<u8>) {
    serde_json::to_writer(text, value)
        .expect("records have texts for keys, and memory takes any write");
}

/// Appends `record` as a line of JSON.
#[inline]
pub(crate) fn write_line(record: &impl Serialize, text: &mut Vec<u8>) {
    write_json(record, text);
    text.push(b'\n');
}

/// Turns rows into text for a [`RowWriter`]. Threads can share one.
#[derive(Clone, Debug)]
pub(crate) struct Encoder {
    format: Format,
    /// A row as JSON.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    sample: String,
    columns: Vec<Column>,
}

impl Encoder {
    /// `sample` has every field that a row may have.
    pub fn new(format: Format, sample: &impl Serialize) -> Self {
        let sample = serde_json::to_string(sample).expect("records have texts for keys");
        Self { format, columns: Column::all_of(Json(&sample)), sample }
    }

    /// Appends a row to `text`.
    #[inline]
    pub fn write(&self, row: &impl Serialize, text: &mut Vec<u8>) {
        match self.format {
            Format::Json => {
                text.extend_from_slice(b",\n");
                write_json(row, text);
            }
            Format::Jsonl | Format::Parquet => write_line(row, text),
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
            Format::Jsonl | Format::Parquet => text.extend_from_slice(b"{\"cards\":"),
        }
        write_json(cards, text);
    }

    /// What follows [`write_start`](Self::write_start) in the row of `record`.
    #[inline]
    pub fn rest(&self, mut record: Record) -> Box<[u8]> {
        // The cards are cut off again, and long ones are slow to write.
        record.cards = Cards::new([0]).expect("one card is a hand");
        let mut text = Vec::with_capacity(512);
        self.write_start(&record.cards, &mut text);
        let start = text.len();
        text.clear();
        self.write(&record, &mut text);
        text[start..].into()
    }
}

/// Writes a file: its head, then blocks of rows from an [`Encoder`], then its end.
pub(crate) struct RowWriter<W: Write + Send>(Sink<W>);

enum Sink<W: Write + Send> {
    /// Rows go out as they come.
    Lines(W),
    /// Rows are the items of a list, so the first has no comma before it.
    List { out: W, has_rows: bool },
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::Writer<W>>),
}

impl<W: Write + Send> RowWriter<W> {
    /// Writes the head. Only JSON holds `head` itself.
    pub fn new(mut out: W, encoder: &Encoder, head: &Head<'_>) -> io::Result<Self> {
        let mut text = Vec::new();
        Ok(Self(match encoder.format {
            Format::Json => {
                write_json(head, &mut text);
                text.pop();
                out.write_all(&[&text[..], b",\"hands\":["].concat())?;
                Sink::List { out, has_rows: false }
            }
            Format::Jsonl => Sink::Lines(out),
            Format::Csv => {
                csv::write_header(&encoder.columns, head.query, &mut text);
                out.write_all(&text)?;
                Sink::Lines(out)
            }
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                Sink::Parquet(parquet::Writer::new(out, Json(&encoder.sample))?.into())
            }
            #[cfg(not(feature = "parquet"))]
            Format::Parquet => return Err(io::Error::other(crate::ReadError::Parquet)),
        }))
    }

    /// Writes whole rows.
    pub fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        match &mut self.0 {
            Sink::List { out, has_rows } if !*has_rows && !rows.is_empty() => {
                *has_rows = true;
                out.write_all(&rows[1..])
            }
            Sink::Lines(out) | Sink::List { out, .. } => out.write_all(rows),
            #[cfg(feature = "parquet")]
            Sink::Parquet(writer) => writer.write(rows),
        }
    }

    /// Writes the end. Only JSON holds the `summary`.
    pub fn finish(self, summary: Summary) -> io::Result<()> {
        match self.0 {
            Sink::Lines(mut out) => out.flush(),
            Sink::List { mut out, .. } => {
                let mut end = b"\n],\"summary\":".to_vec();
                write_json(&summary, &mut end);
                end.extend_from_slice(b"}\n");
                out.write_all(&end).and_then(|()| out.flush())
            }
            #[cfg(feature = "parquet")]
            Sink::Parquet(writer) => writer.finish()?.flush(),
        }
    }
}
