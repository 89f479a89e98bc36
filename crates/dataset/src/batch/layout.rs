//! Tells the format of a batch from its first lines, and reads a row in that format.

use std::io::Read;

use make24_expr::Faces;

use super::columns::{Columns, MOST_BYTES_IN_HEADER, Scratch, find_header};
use super::row::{Hand, Key, RawRow};
use super::window::Window;
use super::{BatchError, RowError, json};

pub(super) enum Layout {
    /// A line is a JSON object or plain cards, whichever it looks like.
    Lines,
    /// The items of a JSON array, or JSON objects that each span lines.
    Array,
    /// CSV or TSV with a header.
    Columns(Columns),
}

impl Layout {
    /// Leaves `window` at the first row. It never waits for a second line, since a program may be
    /// waiting for the answer to the first.
    pub fn detect<R: Read>(window: &mut Window<R>) -> Result<Self, BatchError> {
        loop {
            let start = window.bytes().trim_ascii_start();
            let has_line = start.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
            if has_line || window.at_end || window.bytes().len() > MOST_BYTES_IN_HEADER {
                break;
            }
            window.fill().map_err(BatchError::Read)?;
        }
        let bytes = window.bytes();
        let filled =
            |nth| lines(bytes).filter(|(_, it)| !is_comment(it.trim_ascii_start())).nth(nth);
        let Some((end, first)) = filled(0) else { return Ok(Self::Lines) };
        if first.contains(&0) {
            return Err(BatchError::NotText);
        }
        if let Some(opening) = json::array_opening(first.trim_ascii_start()) {
            window.skip(end - first.trim_ascii_start().len() + opening);
            window.in_array = opening > 0;
            return Ok(Self::Array);
        }
        if first.trim_ascii_start().starts_with(b"{") {
            return Ok(Self::Lines);
        }
        let unknown = || Some((end, Columns::of_unknown_header(first, filled(1)?.1)?));
        let Some((end, header)) = find_header(bytes).or_else(unknown) else {
            return Ok(Self::Lines);
        };
        window.skip(end);
        match header.places[Key::Cards as usize] {
            None => Err(BatchError::NoCardsColumn(window.line)),
            // Under a lone heading, cards may be separated by commas without quotes.
            Some(_) if header.count == 1 => Ok(Self::Lines),
            Some(_) => Ok(Self::Columns(header)),
        }
    }

    pub fn scratch(&self) -> Option<Scratch> {
        if let Self::Columns(columns) = self { Some(Scratch::new(columns.delimiter)) } else { None }
    }

    /// Reads a row into `row`. It is `false` for a blank row or a comment.
    #[inline]
    pub fn read<'a>(
        &self,
        frame: &'a [u8],
        faces: Faces,
        scratch: &'a mut Option<Scratch>,
        row: &mut RawRow<'a>,
    ) -> Result<bool, RowError> {
        if frame.iter().all(|byte| b" \t,;|\"".contains(byte)) {
            return Ok(false);
        }
        if let (Self::Columns(columns), Some(scratch)) = (self, scratch) {
            return columns.read(frame, faces, scratch, row);
        }
        // Files that were joined end to end may have a byte-order mark on any line.
        let line = text(frame)?.trim_start_matches('\u{feff}').trim();
        if is_comment(line.as_bytes()) || line.is_empty() {
            return Ok(false);
        }
        match self {
            Self::Array => return json::read_item(line, faces, row),
            _ if line.starts_with('{') => json::read_object(line, faces, row)?,
            _ => row.hand = Hand::read(line, faces)?,
        }
        Ok(true)
    }
}

/// Whether a line is a comment, or the fence of a Markdown block that the rows were pasted in.
#[inline]
pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// Each line that is not blank, and where it ends.
pub(super) fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let spans = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).scan(0, |start, line| {
        *start += line.len() + 1;
        Some((*start - 1, line))
    });
    spans.filter(|(_, line)| !line.trim_ascii().is_empty())
}

#[inline]
pub(super) fn text(bytes: &[u8]) -> Result<&str, RowError> {
    str::from_utf8(bytes).or(Err(RowError::NotUtf8))
}
