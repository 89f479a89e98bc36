//! Rows as text. A row lists its [`Fields`] once, and each format writes them its own way.

mod csv;
mod json;

use std::io::{self, Write};
use std::path::Path;

use frac_core::Frac;
use make24_expr::{Expr, Notation};

pub use json::JsonObject;

/// The version of the file formats, which the head of a JSON file states.
pub(crate) const VERSION: u64 = 1;

/// Something with named values, such as a row or the settings of a file.
pub trait Fields {
    /// Calls `field` for each value, in order. Names are plain ASCII words.
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>));
}

/// The value of a field, borrowed from its row.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// Not known.
    Null,
    /// Yes or no.
    Bool(bool),
    /// A number of things.
    Count(u64),
    /// A finite score.
    Float(f64),
    /// An exact number.
    Number(&'a Frac),
    /// A list of exact numbers.
    Numbers(&'a [Frac]),
    /// A text.
    Text(&'a str),
    /// A list of texts.
    Texts(&'a [String]),
    /// An expression, as text.
    Expr(&'a Expr, Notation),
    /// A list of expressions, as texts.
    Exprs(&'a [Expr], Notation),
    /// Fields within a field. In CSV each has a column `OUTER_INNER`.
    Object(&'a [(&'static str, Value<'a>)]),
}

impl Fields for [(&'static str, Value<'_>)] {
    #[inline]
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        self.iter().for_each(|&(name, value)| field(name, value));
    }
}

/// A file format for rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// Turns rows into text for a [`RowWriter`]. Threads can share one.
#[derive(Clone, Debug)]
pub(crate) struct Encoder {
    format: Format,
    columns: Vec<&'static str>,
}

impl Encoder {
    /// For CSV, `columns` names every field that a row may have, in the rows' order.
    pub fn new(format: Format, columns: Vec<&'static str>) -> Self {
        Self { format, columns }
    }

    /// Appends a row to `text`.
    #[inline]
    pub fn write(&self, row: &(impl Fields + ?Sized), text: &mut String) {
        match self.format {
            Format::Json => {
                text.push_str(",\n");
                JsonObject::write(row, text);
            }
            Format::Jsonl => JsonObject::write_line(row, text),
            Format::Csv => csv::write_row(row, &self.columns, text),
        }
    }

    /// Appends what [`write`](Self::write) begins with when a row's first field is `cards`.
    #[inline]
    pub fn write_start(&self, cards: &[Frac], text: &mut String) {
        if self.format == Format::Csv {
            return csv::write_cell(Value::Numbers(cards), text);
        }
        if self.format == Format::Json {
            text.push_str(",\n");
        }
        JsonObject::open(text).field("cards", Value::Numbers(cards));
    }
}

/// Writes a file: its head, then blocks of rows from an [`Encoder`], then its end.
#[derive(Debug)]
pub(crate) struct RowWriter<W> {
    out: W,
    format: Format,
    has_rows: bool,
}

impl<W: Write> RowWriter<W> {
    /// Writes the head. Only JSON holds the `settings`.
    pub fn new(mut out: W, encoder: &Encoder, settings: &impl Fields) -> io::Result<Self> {
        let mut head = String::new();
        match encoder.format {
            Format::Json => {
                let mut object = JsonObject::open(&mut head);
                object.field("format", Value::Count(VERSION));
                object.fields(settings);
                head.push_str(",\"hands\":[");
            }
            Format::Jsonl => {}
            Format::Csv => head = encoder.columns.join(",") + "\n",
        }
        out.write_all(head.as_bytes())?;
        Ok(Self { out, format: encoder.format, has_rows: false })
    }

    /// Writes whole rows.
    pub fn write(&mut self, mut rows: &str) -> io::Result<()> {
        if self.format == Format::Json && !self.has_rows {
            rows = rows.strip_prefix(',').unwrap_or(rows);
        }
        self.has_rows |= !rows.is_empty();
        self.out.write_all(rows.as_bytes())
    }

    /// Writes the end. Only JSON holds the `summary`.
    pub fn finish(mut self, summary: &(impl Fields + ?Sized)) -> io::Result<()> {
        if self.format == Format::Json {
            let mut end = String::from("\n],\"summary\":");
            JsonObject::write(summary, &mut end);
            end.push_str("}\n");
            self.out.write_all(end.as_bytes())?;
        }
        self.out.flush()
    }
}

#[inline]
fn write_count(count: u64, text: &mut String) {
    text.push_str(itoa::Buffer::new().format(count));
}

/// Appends `items` with `separator` between them.
#[inline]
fn write_list<T>(items: &[T], separator: &str, text: &mut String, write: impl Fn(&T, &mut String)) {
    if let Some((first, rest)) = items.split_first() {
        write(first, text);
        for item in rest {
            text.push_str(separator);
            write(item, text);
        }
    }
}
