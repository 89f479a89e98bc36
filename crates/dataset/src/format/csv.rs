//! Rows as CSV cells that a spreadsheet shows as they are.

use std::fmt::Write;

use make24_game::{Datum, Frac, Json, Language, Notation, Query, Reading, Shape};

use super::{Column, Kind};

/// Spreadsheets round integers with more digits than this.
const MOST_DIGITS: usize = 15;

pub(super) fn write_header(columns: &[Column], query: Option<Query>, text: &mut Vec<u8>) {
    // Without this mark, Excel reads all but ASCII in the code page of the machine.
    if query.is_some_and(|it| it.notation == Notation::Unicode || it.language != Language::English)
    {
        text.extend_from_slice("\u{feff}".as_bytes());
    }
    text.extend(
        columns.iter().map(Column::name).collect::<Vec<_>>().join(",").bytes().chain([b'\n']),
    );
}

/// Appends a line. A column whose field the row lacks is left empty.
pub(super) fn write_row(row: Json<'_>, columns: &[Column], text: &mut Vec<u8>) {
    let (mut next, mut commas, mut cell) = (0, 0, String::with_capacity(64));
    let mut write = |outer: &str, inner: Option<&str>, value: Json<'_>| -> Reading {
        let is_column = |it: &Column| it.outer == outer && it.inner.as_deref() == inner;
        let Some(skipped) = columns[next..].iter().position(is_column) else { return Ok(()) };
        next += skipped + 1;
        text.extend((commas..next - 1).map(|_| b','));
        commas = next - 1;
        cell.clear();
        match columns[commas].kind {
            // An empty cell is an empty list.
            Kind::Numbers if value.shape() == Shape::Null => cell.push_str("null"),
            // Unlike `;`, no spreadsheet takes a bar for a new column.
            kind => spell(value, if kind == Kind::Texts { " | " } else { " " }, &mut cell)?,
        }
        write_cell(&cell, outer == "cards", text);
        Ok(())
    };
    let written = row.fields(|outer, value| match value.shape() {
        Shape::Map => value.fields(|inner, value| write(outer, Some(inner), value)),
        _ => write(outer, None, value),
    });
    written.expect("serde writes JSON");
    text.extend((commas + 1..columns.len()).map(|_| b',').chain([b'\n']));
}

fn spell(value: Json<'_>, separator: &str, cell: &mut String) -> Reading {
    match value.0.as_bytes() {
        b"null" => {}
        [b'[', ..] => {
            let mut gap = "";
            value.items(|item| {
                cell.push_str(std::mem::replace(&mut gap, separator));
                spell(item, separator, cell)
            })?;
        }
        [b'"', ..] => {
            if let Shape::Text(text) = value.shape() {
                cell.push_str(&text);
            }
        }
        _ => cell.push_str(value.0),
    }
    Ok(())
}

#[inline]
pub(super) fn write_cards(cards: &[Frac], text: &mut Vec<u8>) {
    let mut cell = String::with_capacity(32);
    for card in cards {
        card.write_to(&mut cell);
        cell.push(' ');
    }
    write_cell(cell.trim_end(), true, text);
}

#[inline]
fn write_cell(cell: &str, is_hand: bool, text: &mut Vec<u8>) {
    let mut marked = String::new();
    // Bare, a lone 3388 would be read back as four cards.
    if is_hand && (4..=6).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_digit()) {
        _ = write!(marked, "[{cell}]");
    } else if is_misread(cell) {
        // A leading space keeps a cell text, and programs that read numbers pass over it.
        _ = write!(marked, " {cell}");
    }
    let cell = if marked.is_empty() { cell } else { &marked };
    if cell.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n')) {
        text.extend(format!("\"{}\"", cell.replace('"', "\"\"")).bytes());
    } else {
        text.extend_from_slice(cell.as_bytes());
    }
}

/// Whether a spreadsheet would take the cell for a formula, a date or a number that it must round.
#[inline]
fn is_misread(cell: &str) -> bool {
    let size = cell.strip_prefix('-').unwrap_or(cell);
    if !size.is_empty() && size.bytes().all(|byte| byte.is_ascii_digit()) {
        return size.len() > MOST_DIGITS;
    }
    let is_date_like = |byte: u8| matches!(byte, b'0'..=b'9' | b' ' | b'/' | b'-');
    let marks = || cell.bytes().filter(|byte| matches!(byte, b'/' | b'-')).count();
    cell.starts_with(['=', '+', '-', '@', '\t', '\r'])
        || cell.bytes().all(is_date_like) && matches!(marks(), 1 | 2)
}
