//! Finds where rows begin and end. It is the serial part of a batch, so it reads nothing in them.

use std::io;
use std::ops::Range;

use memchr::{memchr, memchr2, memchr3};

use super::layout::{Layout, is_comment};
use super::window::Window;
use super::{LineError, MOST_BYTES};

/// A piece is cut short once it holds this much.
const MOST_BYTES_IN_PIECE: usize = 256 << 10;

/// The bytes of some consecutive rows.
pub(crate) struct Frames {
    bytes: Vec<u8>,
    rows: Vec<(u64, Result<Range<usize>, Fault>)>,
}

#[derive(Clone, Copy)]
enum Fault {
    TooLong,
    OpenQuote,
    OpenArray,
}

/// What stands at the start of the window.
enum Cut {
    /// A row of this length within one line.
    Line(usize),
    /// A row of this length that may span lines.
    Lines(usize),
    /// A line that is no row.
    Bad(Fault),
}

impl Frames {
    /// Cuts off up to `most` rows. It waits for input only while it has none, so that a pause in
    /// the input never holds an answer back.
    pub(super) fn take(
        window: &mut Window<'_>,
        layout: &Layout,
        most: usize,
    ) -> io::Result<Option<Self>> {
        let bytes = Vec::with_capacity(window.bytes().len().min(128 * most));
        let mut frames = Self { bytes, rows: Vec::with_capacity(most) };
        let is_array = matches!(layout, Layout::Array { .. });
        while frames.rows.len() < most && frames.bytes.len() < MOST_BYTES_IN_PIECE {
            skip_gap(window, is_array);
            if matches!(layout, Layout::Array { is_wrapped: true }) && !window.in_array {
                break;
            }
            let (bytes, line) = (window.bytes(), window.line);
            let cut = match layout {
                _ if bytes.is_empty() => None,
                Layout::Array { .. } if !is_comment(bytes) => {
                    Value::default().end(bytes).map(Cut::Lines)
                }
                Layout::Columns(columns) => record(bytes, columns.delimiter, window.at_end),
                _ => memchr2(b'\n', b'\r', bytes).map(Cut::Line),
            };
            let cut = match cut {
                Some(Cut::Line(len) | Cut::Lines(len)) if len > MOST_BYTES => {
                    Cut::Bad(Fault::TooLong)
                }
                Some(cut) => cut,
                None if !frames.rows.is_empty() => break,
                None if window.at_end && bytes.is_empty() => {
                    let is_cut_off = std::mem::take(&mut window.in_array);
                    frames.rows.extend(is_cut_off.then_some((line, Err(Fault::OpenArray))));
                    break;
                }
                None if bytes.len() > MOST_BYTES => Cut::Bad(Fault::TooLong),
                None if window.at_end => {
                    window.is_unfinished = true;
                    Cut::Lines(window.bytes().len())
                }
                None => {
                    window.fill()?;
                    continue;
                }
            };
            match cut {
                Cut::Line(len) | Cut::Lines(len) => {
                    let start = frames.bytes.len();
                    frames.bytes.extend_from_slice(&window.bytes()[..len]);
                    frames.rows.push((line, Ok(start..start + len)));
                    if let Cut::Line(_) = cut { window.skip_in_line(len) } else { window.skip(len) }
                }
                Cut::Bad(fault) => {
                    frames.rows.push((line, Err(fault)));
                    let mut value = Value::default();
                    discard(window, |bytes| match is_array {
                        true => value.end(bytes),
                        false => memchr2(b'\n', b'\r', bytes),
                    })?;
                }
            }
        }
        Ok((!frames.rows.is_empty()).then_some(frames))
    }

    /// The line number and the bytes of each row.
    pub fn iter(&self) -> impl Iterator<Item = (u64, Result<&[u8], LineError>)> {
        self.rows.iter().map(|(line, frame)| match frame {
            Ok(range) => (*line, Ok(&self.bytes[range.clone()])),
            Err(Fault::TooLong) => (*line, Err(LineError::TooLong)),
            Err(Fault::OpenQuote) => (*line, Err(LineError::OpenQuote)),
            Err(Fault::OpenArray) => (*line, Err(LineError::OpenArray)),
        })
    }
}

/// Passes over what stands between two rows.
#[inline]
fn skip_gap(window: &mut Window<'_>, is_array: bool) {
    let is_gap = |byte: &&u8| is_line_end(**byte) || is_array && b" \t,".contains(byte);
    window.skip(window.bytes().iter().take_while(is_gap).count());
    if window.in_array && window.bytes().starts_with(b"]") {
        window.in_array = false;
        window.skip(1);
        skip_gap(window, is_array);
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Drops input, without holding it, up to the place that `end` finds.
fn discard(window: &mut Window<'_>, mut end: impl FnMut(&[u8]) -> Option<usize>) -> io::Result<()> {
    loop {
        let found = end(window.bytes());
        window.skip(found.unwrap_or(window.bytes().len()));
        if found.is_some() || window.at_end {
            return Ok(());
        }
        window.fill()?;
    }
}

/// Finds the end of a CSV record, in which a quoted cell may span lines.
///
/// A quote that is never properly closed spoils its own line alone, where a CSV parser would take
/// the rows after it for part of the cell.
fn record(bytes: &[u8], delimiter: u8, at_end: bool) -> Option<Cut> {
    let (mut place, mut spans_lines) = (0, false);
    loop {
        place += memchr3(b'\n', b'\r', b'"', &bytes[place..])?;
        if bytes[place] != b'"' {
            return Some(if spans_lines { Cut::Lines(place) } else { Cut::Line(place) });
        }
        let opens = place == 0 || bytes[place - 1] == delimiter;
        place += 1;
        if !opens {
            continue;
        }
        let (cell, rest) = match closing_quote(&bytes[place..]) {
            Some(len) => (&bytes[place..place + len], &bytes[place + len + 1..]),
            None if at_end => return Some(Cut::Bad(Fault::OpenQuote)),
            None => return None,
        };
        if memchr2(b'\n', b'\r', cell).is_some() {
            if rest.first().is_some_and(|&byte| byte != delimiter && !is_line_end(byte)) {
                return Some(Cut::Bad(Fault::OpenQuote));
            }
            spans_lines = true;
        }
        place += cell.len() + 1;
    }
}

/// The first quote that is not doubled.
fn closing_quote(bytes: &[u8]) -> Option<usize> {
    let mut place = 0;
    loop {
        place += memchr(b'"', &bytes[place..])?;
        if bytes.get(place + 1) != Some(&b'"') {
            return Some(place);
        }
        place += 2;
    }
}

/// Follows the brackets and strings of one JSON value, which may come in several parts.
#[derive(Default)]
pub(super) struct Value {
    depth: usize,
    in_string: bool,
    escaped: bool,
    has_begun: bool,
}

impl Value {
    /// The length of what `bytes` hold of the value, if it ends in them.
    pub fn end(&mut self, bytes: &[u8]) -> Option<usize> {
        for (place, &byte) in bytes.iter().enumerate() {
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' if self.in_string => self.escaped = true,
                b'"' if self.in_string && self.depth == 0 => return Some(place + 1),
                b'"' => self.in_string = !self.in_string,
                _ if self.in_string => {}
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' if self.depth > 1 => self.depth -= 1,
                b',' | b']' | b'}' if self.depth == 0 && self.has_begun => return Some(place),
                b'}' | b']' => return Some(place + 1),
                _ => {}
            }
            self.has_begun = true;
        }
        None
    }
}
